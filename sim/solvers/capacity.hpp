#pragma once

#include "sim/solvers/solver.hpp"

namespace spindrift {

/// Refuses a scene whose particles cannot fit, from its volume alone and so at once. The sizes are bytes a particle,
/// the host's for setting up. The InputError names a spacing that would fit. Each rank takes an even share.
void requireRoomForFills(const Scene& scene, const Device& device, double onDevice, double onHost,
                         const Ranks& ranks = {});

/// The same for cells that fill the domain.
void requireRoomForCells(const Scene& scene, const Device& device, double onDevice, double onHost,
                         const Ranks& ranks = {});

/// The same for both at once, with so many particles in each full cell. Only they need the host.
void requireRoomForCellsAndFills(const Scene& scene, const Device& device, double perCell, double perFullCell,
                                 double onHost);

/// What a scene's exports take on the device beside the solver, or its look if it is drawn, for so many particles or
/// cells on a rank. The checks above count it.
double outputBytes(const Scene& scene, const Device& device, double count);

/// How many particles emitters may bring a scene to. Growing copies them through the host. Throws InputError if the
/// scene allows fewer than its fills hold.
int mostParticles(const Scene& scene, const Device& device, int seedCount, double bytesEach, const Ranks& ranks = {});

/// Refuses a scene whose steps could not be counted.
void requireFewSteps(const Scene& scene, double longestStep);

} // namespace spindrift
