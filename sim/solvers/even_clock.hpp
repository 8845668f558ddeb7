#pragma once

#include "sim/solvers/solver.hpp"

#include <utility>

namespace spindrift {

/// The time of a solver whose steps are all of one length, so that the host knows it without asking the device.
class EvenClock {
public:
    EvenClock(Device& device, double stepSeconds) : device_(device), stepSeconds_(stepSeconds) {}

    void start() { stored_ = device_.allocate<int>(1); }

    /// Whoever asks for the buffer may read or restore it, until the next lastStep().
    NamedBuffer state() {
        device_.write(stored_, &steps_);
        isLent_ = true;
        return {"clock", &stored_};
    }

    /// The time at a share of the way through the last step.
    [[nodiscard]] double timeAt(double blend) const { return std::max(steps_ - 1 + blend, 0.0) * stepSeconds_; }

    /// Calls step(the time at its start) some times.
    void advance(int count, const std::function<void(double)>& step) {
        for (const int end = steps_ + count; steps_ < end; ++steps_) {
            step(timeAt(1));
        }
        isLent_ = false;
    }

    /// Waits for the device.
    StepSpan lastStep() {
        device_.finish();
        if (std::exchange(isLent_, false)) {
            device_.read(stored_, &steps_);
        }
        return {steps_, timeAt(0), timeAt(1)};
    }

private:
    Device& device_;
    double stepSeconds_;
    int steps_ = 0;
    bool isLent_ = false;
    Buffer<int> stored_;
};

} // namespace spindrift
