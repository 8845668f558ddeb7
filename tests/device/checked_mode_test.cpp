#include "tests/support/backends.hpp"

namespace spindrift::test {
namespace {

template <class real>
struct Shift {
    KERNEL("test/shift");
    PARAM(int, readAhead);
    PARAM(int, writeAhead);
    PARAM(int, skipped);
    INPUT(int, source);
    OUTPUT(int, target);

    void run(int element) {
        if (element != skipped) {
            kernels::store(target, element + writeAhead, kernels::load(source, element + readAhead));
        }
    }
};

class CheckedMode : public testing::Test {
protected:
    /// What the checked mode says of a sound launch after a change to it.
    static std::string complaintAbout(const std::function<void(Shift<double>&)>& change) {
        const std::unique_ptr<Device> device = openDevice(optionsFor("cpu", Precision::Double, true)).device;
        const Buffer<int> source = device->allocate<int>(4);
        const Buffer<int> target = device->allocate<int>(4);
        Shift<double> kernel;
        kernel.skipped = -1;
        kernel.source = source;
        kernel.target = target;
        change(kernel);
        try {
            device->launch(kernel, 4);
        } catch (const std::logic_error& fault) {
            return fault.what();
        }
        return "";
    }
};

TEST_F(CheckedMode, PassesASoundKernel) {
    EXPECT_EQ(complaintAbout([](Shift<double>&) {}), "");
}

TEST_F(CheckedMode, NamesAReadOutOfBounds) {
    EXPECT_EQ(complaintAbout([](Shift<double>& kernel) { kernel.readAhead = 1; }),
              "kernel test/shift: element 4 is outside a buffer of size 4");
}

TEST_F(CheckedMode, RefusesAStoreToAnotherElement) {
    EXPECT_THAT(complaintAbout([](Shift<double>& kernel) { kernel.writeAhead = 1; }),
                testing::HasSubstr("not the kernel's own"));
}

TEST_F(CheckedMode, RefusesAnOutputThatIsLeftUnwritten) {
    EXPECT_THAT(complaintAbout([](Shift<double>& kernel) { kernel.skipped = 2; }),
                testing::HasSubstr("element 2 of target was not stored"));
}

TEST_F(CheckedMode, RefusesAnOutputThatIsAlsoAnInput) {
    EXPECT_THAT(complaintAbout([](Shift<double>& kernel) { kernel.target.data = kernel.source.data; }),
                testing::HasSubstr("the same buffer"));
}

} // namespace
} // namespace spindrift::test
