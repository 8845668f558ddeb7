// A liquid of particles that find their pressure on a grid. docs/flip.md has the method.
#pragma once

#include "sim/solvers/solver.hpp"

namespace spindrift {

std::unique_ptr<Solver> makeFlipSolver(const Scene& scene, Device& device);

} // namespace spindrift
