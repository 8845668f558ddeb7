// A liquid's particles as a density that is 1 within it.
#pragma once

#include "sim/parallel/ranks.hpp"
#include "sim/scene/scene.hpp"
#include "sim/solvers/views.hpp"
#include "sim/surface/point_field.hpp"

namespace spindrift {

/// Its cells are as large as the particles' spacing, unless they would be too many. They reach from the floor to within
/// a quarter of one of each side, and above an open top.
PointField liquidField(const Domain& domain, Device& device, double spacing);
/// Their number along each axis, and their size.
std::pair<glm::ivec3, double> liquidCells(const Domain& domain, double spacing);

/// Whether cells all over the domain would be slow on this device, or over twice as large as the particles.
bool isVast(const Domain& domain, const Device& device, double spacing);
Ranks ranksOf(const PointView& points);
/// Of the points of all ranks, which it copies to the host. It is the domain's centre if there are none.
Bounds boundsOf(const PointView& points, Device& device);
/// The same over no more than some bounds, which are from the domain's centre.
PointField liquidFieldAround(const Bounds& points, const Domain& domain, Device& device, double spacing);

/// About as many as a splash has, with twice the area of a cube of its volume.
double surfaceVertices(double particles);
/// What LiquidSurface::download() takes on a device.
double surfaceBytes(const Domain& domain, const Device& device, double spacing, double particles);
/// The same for the look of water.
double waterBytes(const Domain& domain, double spacing, double particles);

/// The means are then the speeds.
void fillLiquid(PointField& field, const PointView& points);

} // namespace spindrift
