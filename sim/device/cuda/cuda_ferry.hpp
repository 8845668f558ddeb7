#pragma once

#include "sim/device/device.hpp"

#include <cuda_runtime_api.h>

namespace spindrift {

/// With a stream of its own, so that the copy engines work while the kernels of `work` run.
std::unique_ptr<Ferry> openCudaFerry(const Device& device, cudaStream_t work);

} // namespace spindrift
