#pragma once

#include "kernels/common/kernels.hpp"

#include <algorithm>
#include <optional>

namespace spindrift {

/// Knows which samples of a driven motion the device's ring holds. They are one longest step apart.
class MotionRing {
public:
    static constexpr std::int64_t size = kernels::Frame<double>::frameRingSize;

    explicit MotionRing(double interval) : interval_(interval) {}

    /// Calls sample(index) for a whole ring, unless it holds what some steps from a time will read. Returns whether it
    /// did.
    template <class Sample>
    bool cover(double time, int steps, const Sample& sample) {
        const auto first = std::max<std::int64_t>(static_cast<std::int64_t>(time / interval_) - 1, 0);
        constexpr int slack = 5; // for that rounding, the look to a step's middle, and the sample after it
        if (first_ && first >= *first_ && first + steps + slack <= *first_ + size) {
            return false;
        }
        for (std::int64_t index = first; index < first + size; ++index) {
            sample(index);
        }
        first_ = first;
        return true;
    }

private:
    double interval_;
    std::optional<std::int64_t> first_;
};

} // namespace spindrift
