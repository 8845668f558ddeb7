#pragma once

#include "sim/geometry/mesh.hpp"

#include <filesystem>

namespace spindrift {

/// Reads OBJ, or STL in binary or ASCII, by the extension. Throws InputError, which names the file, line and cause.
Triangles readMeshFile(const std::filesystem::path& path);

} // namespace spindrift
