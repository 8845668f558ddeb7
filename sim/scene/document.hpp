#pragma once

#include <toml++/toml.h>

#include <functional>
#include <string>
#include <vector>

namespace spindrift {

/// Parses a scene's TOML and applies each "table.key=VALUE" to it. Throws InputError.
toml::table parseDocument(std::string_view text, const std::string& name, const std::vector<std::string>& overrides);

/// Calls visit() for each value that names a file.
void forEachPath(toml::node& node, const std::function<void(std::string&)>& visit);

} // namespace spindrift
