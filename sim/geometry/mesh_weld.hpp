#pragma once

#include "sim/geometry/mesh.hpp"

namespace spindrift {

/// Merges vertices within a millionth of the diagonal of the mesh's box, and drops faces that lose a corner by it.
/// Throws InputError if a corner is missing or out of range.
Triangles welded(const Triangles& triangles);

} // namespace spindrift
