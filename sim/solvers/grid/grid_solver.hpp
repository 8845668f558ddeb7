// Incompressible flow on a staggered grid, with smoke and temperature. docs/grid.md has the method.
#pragma once

#include "sim/solvers/solver.hpp"

namespace spindrift {

std::unique_ptr<Solver> makeGridSolver(const Scene& scene, Device& device);

} // namespace spindrift
