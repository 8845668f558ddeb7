#pragma once

#include "sim/solvers/solver.hpp"

namespace spindrift {

/// A sheet or an image that is a function of time alone. A step is a frame.
std::unique_ptr<Solver> makeProceduralSolver(const Scene& scene, Device& device);

} // namespace spindrift
