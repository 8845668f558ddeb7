#pragma once

#include "kernels/liquid/kernels.hpp"
#include "sim/solvers/solver.hpp"

#include <numbers>

namespace spindrift {

/// For the clock's next step. At the face the damping is twice the angular frequency of a deep-water wave as long as
/// the beach.
template <class real>
void slowOnBeaches(const Scene& scene, Device& device, double secondsPerTick, const Buffer<glm::ivec4>& clock,
                   const Buffer<glm::vec<4, real>>& places, Buffer<glm::vec<4, real>>& motions, Range slots) {
    const Domain& domain = scene.domain;
    if (std::ranges::max(domain.beaches) == 0) {
        return;
    }
    const auto strengthOf = [&](double reach) {
        const double rate =
            reach > 0 ? 2 * std::sqrt(2 * std::numbers::pi * length(scene.fluid.gravity) / reach) / (reach * reach) : 0;
        return real(rate * secondsPerTick);
    };
    kernels::liquid::Beach<real> beach;
    for (int axis = 0; axis < 3; ++axis) {
        const auto face = 2 * static_cast<std::size_t>(axis);
        beach.lowEdge[axis] = real(domain.beaches.at(face) - domain.bounds.size()[axis] / 2);
        beach.highEdge[axis] = real(domain.bounds.size()[axis] / 2 - domain.beaches.at(face + 1));
        beach.lowStrength[axis] = strengthOf(domain.beaches.at(face));
        beach.highStrength[axis] = strengthOf(domain.beaches.at(face + 1));
    }
    beach.clockState = clock;
    beach.places = places;
    beach.motions = motions;
    device.launch(beach, slots);
}

} // namespace spindrift
