#pragma once

#include "sim/solvers/solver.hpp"

namespace spindrift {

/// The time of a solver whose steps are all of one length, so that the host knows it without asking the device. The
/// count is also kept in a buffer, to be saved and restored with the rest of the state.
class EvenClock {
public:
    EvenClock(Device& device, double stepSeconds) : device_(device), stepSeconds_(stepSeconds) {}

    void start() { stored_ = device_.allocate<int>(1); }
    [[nodiscard]] NamedBuffer state() { return {"clock", &stored_}; }

    /// The time at a share of the way through the last step.
    [[nodiscard]] double timeAt(double blend) const { return std::max(steps_ - 1 + blend, 0.0) * stepSeconds_; }

    /// Calls step(the time at its start) some times.
    void advance(int count, const std::function<void(double)>& step) {
        for (const int end = steps_ + count; steps_ < end; ++steps_) {
            step(timeAt(1));
        }
        device_.write(stored_, &steps_);
    }

    /// Waits for the device.
    StepSpan lastStep() {
        device_.finish();
        device_.read(stored_, &steps_);
        return {steps_, timeAt(0), timeAt(1)};
    }

private:
    Device& device_;
    double stepSeconds_;
    int steps_ = 0;
    Buffer<int> stored_;
};

} // namespace spindrift
