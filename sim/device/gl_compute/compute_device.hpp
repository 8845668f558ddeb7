#pragma once

#include "sim/device/backends.hpp"

namespace spindrift {

std::vector<std::string> describeGlComputeDevices();
std::unique_ptr<Device> openGlComputeDevice(const DeviceOptions& options);

} // namespace spindrift
