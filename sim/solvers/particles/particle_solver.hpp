#pragma once

#include "sim/solvers/solver.hpp"

namespace spindrift {

/// Particles that fly past each other, pull each other, or collide as spheres; see docs/particles.md.
std::unique_ptr<Solver> makeParticleSolver(const Scene& scene, Device& device);

} // namespace spindrift
