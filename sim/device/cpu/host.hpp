// What the operating system says of the machine.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace spindrift {

std::string processorName();

/// The memory that the host can give without swapping, within the limit of a container or a batch job.
std::size_t freeHostBytes(const std::filesystem::path& root = "/");

} // namespace spindrift
