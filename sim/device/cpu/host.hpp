// What the operating system says of the machine.
#pragma once

#include <cstddef>
#include <string>

namespace spindrift {

std::string processorName();

/// The memory that the host can give without swapping.
std::size_t freeHostBytes();

} // namespace spindrift
