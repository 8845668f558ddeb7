#include "sim/device/downloads.hpp"
#include "tests/support/backends.hpp"

#include <bit>
#include <numeric>
#include <random>

namespace spindrift::test {
namespace {

class Primitives : public OnBackend {
protected:
    static constexpr std::array sizes{0, 1, 2, 31, 257, 1000, 4097, 32768, 100003};

    std::vector<int> randomIntegers(int size, int low, int high) {
        std::vector<int> values(size);
        std::ranges::generate(values, [&] { return std::uniform_int_distribution(low, high)(random_); });
        return values;
    }

    template <class T>
    T reduced(Reduction reduction, const std::vector<T>& values) {
        Buffer<T> result = device().allocate<T>(1);
        device().reduce(reduction, device().upload(values), result);
        return device().download(result)[0];
    }

private:
    std::mt19937 random_{7};
};

TEST_P(Primitives, SortIsStableForAnySizeAndKeyWidth) {
    for (const int size : sizes) {
        for (const int bits : {1, 5, 11, 12, 23, 30}) {
            const std::vector<int> keys = randomIntegers(size, 0, (1 << bits) - 1);
            Buffer<int> sorted = device().allocate<int>(size);
            Buffer<int> order = device().allocate<int>(size);
            device().sort(device().upload(keys), bits, sorted, order);

            std::vector<int> expected(size);
            std::ranges::iota(expected, 0);
            std::ranges::stable_sort(expected, {}, [&](int index) { return keys[index]; });
            ASSERT_EQ(device().download(order), expected) << size << " keys of " << bits << " bits";
            std::ranges::transform(expected, expected.begin(), [&](int index) { return keys[index]; });
            ASSERT_EQ(device().download(sorted), expected);
        }
    }
}

TEST_P(Primitives, ScanGivesExclusiveSums) {
    for (const int size : sizes) {
        std::vector<int> values = randomIntegers(size, -100, 1000);
        Buffer<int> sums = device().allocate<int>(size);
        device().scan(device().upload(values), sums);
        std::exclusive_scan(values.begin(), values.end(), values.begin(), 0);
        ASSERT_EQ(device().download(sums), values) << size;
    }
}

TEST_P(Primitives, ReduceFindsSumsAndMaxima) {
    for (const int size : sizes) {
        const std::vector<int> integers = randomIntegers(size, -100, -1);
        const std::vector<float> reals(integers.begin(), integers.end());
        const int sum = std::ranges::fold_left(integers, 0, std::plus());
        EXPECT_EQ(reduced(Reduction::Sum, integers), sum);
        EXPECT_EQ(reduced(Reduction::Sum, reals), static_cast<float>(sum));
        EXPECT_EQ(reduced(Reduction::Max, integers),
                  size > 0 ? std::ranges::max(integers) : std::numeric_limits<int>::lowest());
        EXPECT_EQ(reduced(Reduction::Max, reals),
                  size > 0 ? std::ranges::max(reals) : std::numeric_limits<float>::lowest());
    }
}

TEST_P(Primitives, BuffersStartAsZerosAndCopyWhole) {
    Buffer<glm::ivec4> target = device().allocate<glm::ivec4>(5000);
    EXPECT_THAT(device().download(target), testing::Each(glm::ivec4(0)));
    device().copy(device().upload(std::vector(5000, glm::ivec4(1, -2, 3, 1 << 30))), target);
    EXPECT_THAT(device().download(target), testing::Each(glm::ivec4(1, -2, 3, 1 << 30)));
}

TEST_P(Primitives, AnUploadReadsBackExactly) {
    for (const int size : sizes) {
        std::vector<glm::fvec4> values;
        for (const int bits : randomIntegers(size, 1 << 23, 0x7f7fffff)) {
            const auto value = std::bit_cast<float>(bits);
            values.emplace_back(value, -value, 0, 1.0F / 3);
        }
        ASSERT_EQ(device().download(device().upload(values)), values) << size;
    }
}

TEST_P(Primitives, ALaunchWritesOnlyItsRange) {
    const Buffer<int> keys = device().upload(std::vector{0, 0, 1, 3, 3, 3, 4});
    const Buffer<int> starts = device().upload(std::vector(6, -1));
    kernels::IndexKeys<float> index;
    index.sortedKeys = keys;
    index.slotCount = keys.size();
    index.keyIndex = starts;
    device().launch(index, Range{1, 4});
    EXPECT_THAT(device().download(starts), testing::ElementsAre(-1, 2, 3, 3, 6, -1));
}

TEST_P(Primitives, DownloadIntoMemoryThatIsUsedAgainOnlyOnceItIsLetGo) {
    Downloads downloads(device());
    Downloaded<int> first = downloads.of(device().upload<int>({1, 2, 3}));
    const Downloaded<int> second = downloads.of(device().upload<int>({4, 5, 6}));
    EXPECT_THAT(first, testing::ElementsAre(1, 2, 3));
    const int* freed = std::exchange(first, {}).data();
    const Downloaded<int> third = downloads.of(device().upload<int>({7, 8, 9}));
    EXPECT_EQ(third.data(), freed);
    EXPECT_THAT(second, testing::ElementsAre(4, 5, 6));
    EXPECT_THAT(third, testing::ElementsAre(7, 8, 9));
}

RUN_ON(Primitives, allModes());

} // namespace
} // namespace spindrift::test
