// A lattice Boltzmann fluid that is stored as its moments. docs/lbm.md has the method.
#pragma once

#include "sim/solvers/solver.hpp"

namespace spindrift {

std::unique_ptr<Solver> makeLbmSolver(const Scene& scene, Device& device, const Ranks& ranks);

} // namespace spindrift
