#pragma once

#include "sim/solvers/solver.hpp"

namespace spindrift {

/// Refuses a scene whose particles cannot fit, from its volume alone and so at once. The sizes are bytes a particle,
/// the host's for setting up. The InputError names a spacing that would fit.
void requireRoomForFills(const Scene& scene, const Device& device, double onDevice, double onHost);

/// The same for cells that fill the domain.
void requireRoomForCells(const Scene& scene, const Device& device, double onDevice, double onHost);

/// Refuses a scene whose steps could not be counted.
void requireFewSteps(const Scene& scene, double longestStep);

} // namespace spindrift
