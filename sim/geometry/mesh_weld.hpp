#pragma once

#include "sim/geometry/mesh.hpp"

namespace spindrift {

/// Of the vertices that faces use. Throws InputError if a corner is missing or out of range.
Bounds boundsOfCorners(const Triangles& triangles);

/// Merges vertices within a millionth of the diagonal of the mesh's box, and drops faces that lose a corner by it.
/// Throws InputError if a corner is missing or out of range.
Triangles welded(const Triangles& triangles);

} // namespace spindrift
