#pragma once

#include "sim/device/backends.hpp"

namespace spindrift {

std::vector<std::string> describeCpuDevices();
std::unique_ptr<Device> openCpuDevice(const DeviceOptions& options);

} // namespace spindrift
