#pragma once

#include "app/options.hpp"

#include <nlohmann/json.hpp>

namespace spindrift {

using Json = nlohmann::ordered_json;

/// The fields that every result has.
Json benchResult(const std::string& name, const Device& device, std::int64_t size, std::int64_t steps, double seconds);

/// From some work of so many steps, with a wait after each launch.
Json millisecondsByKernel(Device& device, const std::function<void()>& work, std::int64_t steps);

/// Draws water and a volume at 1080p, and meshes a liquid.
void benchRender(const Options& options, const std::function<void(const Json&)>& report);

/// Draws `wave` and `pattern`, computed on the CPU and uploaded, and computed in place on each other back end.
void benchInterop(const Options& options, const std::function<void(const Json&)>& report);

} // namespace spindrift
