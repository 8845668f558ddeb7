#pragma once

#include "sim/device/backends.hpp"

namespace spindrift {

std::vector<std::string> describeGlFragmentDevices();
std::unique_ptr<Device> openGlFragmentDevice(const DeviceOptions& options);

} // namespace spindrift
