// One suite for every back end. A back end that cannot run here is skipped, visibly.
#pragma once

#include "sim/device/backends.hpp"
#include "sim/simulation.hpp"

#include <gmock/gmock.h>

namespace spindrift {

inline std::ostream& operator<<(std::ostream& stream, const DeviceOptions& options) {
    return stream << options.backend;
}

} // namespace spindrift

namespace spindrift::test {

/// The larger. Unlike std::max, it keeps what is not a number.
inline double worse(double first, double second) {
    return std::isnan(second) ? second : std::max(first, second);
}

template <glm::length_t length>
glm::vec<length, double> worse(glm::vec<length, double> first,
                               const std::type_identity_t<glm::vec<length, double>>& second) {
    for (glm::length_t part = 0; part < length; ++part) {
        first[part] = worse(first[part], second[part]);
    }
    return first;
}

class OnBackend : public testing::TestWithParam<DeviceOptions> {
protected:
    void SetUp() override {
        try {
            device_ = openDevice(GetParam()).device;
        } catch (const Unavailable& reason) {
            GTEST_SKIP() << reason.what();
        }
    }

    void closeDevice() { device_.reset(); }
    Device& device() { return *device_; }
    [[nodiscard]] bool isSoftwareGl() const { return device_->info().name.starts_with("llvmpipe"); }
    [[nodiscard]] static bool isDouble() { return GetParam().precision == Precision::Double; }

private:
    std::unique_ptr<Device> device_;
};

/// For runs of thousands of steps, which would take hours where GL is done in software.
class LongOnBackend : public OnBackend {
protected:
    void SetUp() override {
        OnBackend::SetUp();
        if (!IsSkipped() && !HasFailure() && isSoftwareGl()) {
            GTEST_SKIP() << "too long for GL in software; it runs on a graphics card";
        }
    }
};

inline DeviceOptions optionsFor(const std::string& backend, Precision precision = Precision::Single,
                                bool checked = false) {
    DeviceOptions options;
    options.backend = backend;
    options.precision = precision;
    options.checked = checked;
    return options;
}

/// Each back end as users run it.
inline std::vector<DeviceOptions> usualModes() {
    std::vector<DeviceOptions> modes;
    for (const Backend& backend : backends()) {
        modes.push_back(optionsFor(backend.name));
    }
    return modes;
}

inline std::vector<DeviceOptions> allModes() {
    std::vector<DeviceOptions> modes = usualModes();
    modes.push_back(optionsFor("cpu", Precision::Double));
    modes.push_back(optionsFor("cpu", Precision::Single, true));
    return modes;
}

inline std::string modeName(const testing::TestParamInfo<DeviceOptions>& info) {
    std::string name = info.param.backend;
    std::ranges::replace(name, '-', '_');
    return name + (info.param.precision == Precision::Double ? "_double" : "") + (info.param.checked ? "_checked" : "");
}

inline std::unique_ptr<Device> openCpu() {
    return openDevice(optionsFor("cpu")).device;
}

} // namespace spindrift::test

#define RUN_ON(Suite, modes) INSTANTIATE_TEST_SUITE_P(On, Suite, testing::ValuesIn(modes), spindrift::test::modeName)
