// The host's side of kernels/common/frame.glsl.
#pragma once

#include "sim/solvers/motion_ring.hpp"
#include "sim/solvers/solver.hpp"

namespace spindrift {

/// From the domain's centre.
std::optional<Motion> tankMotionOf(const Scene& scene);

/// The fastest flow to expect in a moving tank, given that in a still one. Throws InputError if the motion fails.
double flowSpeedInMovingTank(const Scene& scene, double stillSpeed);

class TankFrame {
public:
    TankFrame(const Scene& scene, double longestStep);

    [[nodiscard]] bool moves() const { return motion_.has_value(); }
    [[nodiscard]] const std::vector<glm::dvec4>& samples() const { return samples_; }

    /// Makes the ring hold what some steps from a time will read. Returns whether it changed. Throws BlowUp.
    bool cover(double time, int steps);

private:
    void sample(std::int64_t index);

    const Scene& scene_;
    double interval_;
    std::optional<Motion> motion_;
    MotionRing ring_;
    std::vector<glm::dvec4> samples_;
};

} // namespace spindrift
