#pragma once

#include <toml++/toml.h>

#include <string>
#include <vector>

namespace spindrift {

/// Parses a scene's TOML and applies each "table.key=VALUE" to it. Throws InputError.
toml::table parseDocument(std::string_view text, const std::string& name, const std::vector<std::string>& overrides);

} // namespace spindrift
