#pragma once

#include "sim/geometry/mesh.hpp"

#include <span>

namespace spindrift {

/// Beyond this, clipping ears takes too long.
constexpr std::size_t mostPolygonCorners = 10'000;

/// Adds n - 2 faces with the polygon's outline and winding. They do not overlap if it is flat and simple.
void addPolygon(Triangles& triangles, std::span<const int> corners);

} // namespace spindrift
