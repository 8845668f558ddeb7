// The CUDA back end of a build without nvcc.
#include "sim/device/cuda/cuda_device.hpp"

namespace spindrift {
namespace {

constexpr const char* reason = "this build has no CUDA; put nvcc on the PATH and build again";

} // namespace

std::vector<std::string> describeCudaDevices() {
    throw Unavailable(reason);
}

std::unique_ptr<Device> openCudaDevice(const DeviceOptions& /*options*/) {
    throw Unavailable(reason);
}

} // namespace spindrift
