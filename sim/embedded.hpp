#pragma once

#include <map>
#include <string_view>

namespace spindrift {

/// The presets, shaders and kernel files that are built into the library, by their paths in the source tree.
const std::map<std::string_view, std::string_view>& embeddedFiles();

} // namespace spindrift
