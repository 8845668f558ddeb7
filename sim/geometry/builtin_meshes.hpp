#pragma once

#include "sim/geometry/mesh.hpp"

#include <optional>
#include <string_view>

namespace spindrift {

/// "cup", "ring" or "ball". Each is round about the z axis, and a metre across.
std::optional<Triangles> builtinMesh(std::string_view name);

} // namespace spindrift
