// What the sph solver works out from a scene before its first step, in double precision. Positions here and on the
// device are measured from the domain's centre, where single precision is finest.
#pragma once

#include "sim/parallel/slabs.hpp"
#include "sim/solvers/start.hpp"

namespace spindrift {

struct SphConstants {
    int dimensions = 3;
    double support = 0;       ///< m
    double normalisation = 0; ///< of wendland()
    double slopeScale = 0;    ///< of wendlandSlope()
    double flowSpeed = 0;     ///< m/s; the fastest that the liquid's energy allows
    double soundSpeed = 0;    ///< m/s
    double viscosity = 0;     ///< m^2/s; physical or artificial, whichever is more
    double farRelief = 0;     ///< 1/m^2; see addPair()
    double acousticStep = 0;  ///< s
    double longestStep = 0;   ///< s
    double reach = 0;         ///< m, to the farthest particle that another's step depends on

    /// Turns a viscosity into the coefficient of Monaghan and Gingold's pair term.
    [[nodiscard]] double frictionOf(double kinematic) const { return 2 * (dimensions + 2) * kinematic; }
};

struct SphSetup {
    SphConstants constants;
    Slabs slabs;
    std::vector<Seed> seeds; ///< within reach of this rank's slab
    std::vector<int> ids;    ///< of those
    int count = 0;           ///< on all ranks together
};

/// Throws InputError.
SphSetup setUpSph(const Scene& scene, const Ranks& ranks);

/// The lattice of kernels/sph/wall_shade.glsl. In a flat scene it is one cell, a metre deep.
struct ShadeLattice {
    glm::dvec3 origin{0};
    glm::dvec3 pitch{1};
    glm::ivec3 first{0};
    glm::ivec3 last{0};
};

ShadeLattice shadeLatticeOf(const Domain& domain);

/// The table of kernels/sph/wall_shade.glsl.
std::vector<glm::dvec4> tabulateWallProfile(const SphConstants& constants, double spacing);

} // namespace spindrift
