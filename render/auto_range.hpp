// The top of a colour map that follows what is drawn: blind to outliers, and slow enough not to flicker.
#pragma once

#include "sim/device/device.hpp"

namespace spindrift {

class AutoRange {
public:
    /// It follows the value that a `share` of them lie below. With a `given` one it never looks.
    AutoRange(Device& device, std::optional<double> given, double share = 0.99)
        : device_(device), given_(given), share_(share) {}

    /// Negative values do not count. `typical` is what the scene leads one to expect.
    void follow(View<float> values, double typical);
    void follow(View<glm::fvec4> speedsInW, double typical);

    [[nodiscard]] double top() const { return given_.value_or(top_); }

private:
    template <class Kernel>
    void followWith(Kernel kernel, double typical);

    Device& device_;
    std::optional<double> given_;
    double share_;
    double top_ = 0;
    Buffer<float> samples_;
};

} // namespace spindrift
