#pragma once

#include "sim/solvers/host_clock.hpp"

namespace spindrift {

/// The time of a solver whose steps are all of one length, so that the host knows it without asking the device.
class EvenClock {
public:
    EvenClock(Device& device, double stepSeconds) : stepSeconds_(stepSeconds), clock_(device) {}

    void start() { clock_.start(); }
    NamedBuffer state() { return clock_.lend(); }

    /// The time at a share of the way through the last step.
    [[nodiscard]] double timeAt(double blend) const { return std::max(clock_.steps - 1 + blend, 0.0) * stepSeconds_; }

    /// Calls step(the time at its start) some times.
    void advance(int count, const std::function<void(double)>& step) {
        clock_.endLoan();
        for (const int end = clock_.steps + count; clock_.steps < end; ++clock_.steps) {
            step(timeAt(1));
        }
    }

    /// Waits for the device.
    StepSpan lastStep() {
        clock_.reclaim();
        return {clock_.steps, timeAt(0), timeAt(1)};
    }

private:
    struct Count {
        int steps = 0;
    };

    double stepSeconds_;
    HostClock<Count> clock_;
};

} // namespace spindrift
