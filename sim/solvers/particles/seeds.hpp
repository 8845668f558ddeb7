// Where the particles start.
#pragma once

#include "sim/scene/scene.hpp"

namespace spindrift {

/// The bodies first, and then each fill's particles.
template <class real>
struct ParticleSeeds {
    std::vector<glm::vec<4, real>> places;  ///< position from the domain's centre, and volume
    std::vector<glm::vec<4, real>> motions; ///< velocity, and the share of its first life that it has left, in (0, 1]
};

/// A particle to each cell of a spacing, at a random place: anywhere in it, or for spheres where they fit. Overlapping
/// fills count once, and solids are cut out. Throws InputError for a fill that is too small to hold one.
template <class real>
ParticleSeeds<real> seedParticles(const Scene& scene);

/// How near a particle's centre comes to a wall; well above what single precision resolves.
double wallMarginOf(const Scene& scene);

} // namespace spindrift
