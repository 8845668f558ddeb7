// GL's buffers and textures, registered with CUDA. Their GL context must be current.
#pragma once

#include "sim/device/device.hpp"

#include <cuda_runtime_api.h>

namespace spindrift {

std::unique_ptr<SharedStorage> registerBuffer(unsigned glBuffer, cudaStream_t stream);
std::unique_ptr<SharedStorage> registerTexture(unsigned glTexture, cudaStream_t stream);

} // namespace spindrift
