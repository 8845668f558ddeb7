#pragma once

#include "sim/device/backends.hpp"

namespace spindrift {

std::vector<std::string> describeCudaDevices();
std::unique_ptr<Device> openCudaDevice(const DeviceOptions& options);

} // namespace spindrift
