#pragma once

#include "sim/solvers/solver.hpp"

namespace spindrift {

/// Weakly compressible delta-SPH; see docs/methods.md.
std::unique_ptr<Solver> makeSphSolver(const Scene& scene, Device& device, const Ranks& ranks);

} // namespace spindrift
