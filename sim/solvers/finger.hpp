#pragma once

#include "sim/solvers/solver.hpp"

namespace spindrift {

/// For a kernel with common/finger.glsl. The finger is slowed to `mostSpeed`.
template <class Kernel>
void bindFinger(Kernel& kernel, const Stirring& stirring, const Domain& domain, double mostSpeed = HUGE_VAL) {
    constexpr double fingersAcross = 30;
    const double speed = length(stirring.velocity);
    kernel.fingerAt = stirring.at - domain.bounds.center();
    kernel.fingerLine = stirring.along;
    kernel.fingerVelocity = stirring.velocity * (speed > mostSpeed ? mostSpeed / speed : 1);
    kernel.fingerRadius =
        static_cast<Kernel::Real>(std::max(length(domain.bounds.size()) / fingersAcross, 2 * domain.spacing));
}

} // namespace spindrift
