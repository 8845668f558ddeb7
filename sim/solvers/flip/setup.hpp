// What the flip solver works out from a scene before its first step.
#pragma once

#include "sim/solvers/start.hpp"

namespace spindrift {

inline constexpr int particlesAcrossCell = 2;

struct FlipScales {
    double flowSpeed = 0;   ///< m/s; the fastest that the liquid's energy allows
    double longestStep = 0; ///< s
    double room = 0;        ///< m^3; the domain less the solids, of which overlaps count twice
};

struct FlipSetup {
    std::vector<Seed> seeds;
    FlipScales scales;
};

/// Throws InputError.
FlipSetup setUpFlip(const Scene& scene);

} // namespace spindrift
