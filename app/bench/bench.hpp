#pragma once

#include "app/options.hpp"

#include <nlohmann/json.hpp>

namespace spindrift {

using Json = nlohmann::ordered_json;

/// The fields that every result has.
Json benchResult(const std::string& name, const Device& device, std::int64_t size, std::int64_t steps, double seconds);

/// Draws `wave` and `pattern`, computed on the CPU and uploaded, and computed in place on each other back end.
void benchInterop(const Options& options, const std::function<void(const Json&)>& report);

} // namespace spindrift
