#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace spindrift {

template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// The errors that users meet, in their words.
inline std::string explainCuda(cudaError_t status) {
    switch (status) {
    case cudaErrorInsufficientDriver:
        return "there is no NVIDIA driver, or it is older than this build's CUDA " +
               std::to_string(CUDART_VERSION / 1000);
    case cudaErrorStubLibrary:
        return "there is no NVIDIA driver, only the toolkit's stub of it";
    case cudaErrorNoDevice:
        return "the NVIDIA driver sees no card";
    case cudaErrorNoKernelImageForDevice:
        return "this build has no code for the card; add its architecture to CMAKE_CUDA_ARCHITECTURES";
    case cudaErrorUnsupportedPtxVersion:
        return "the NVIDIA driver is older than the toolkit that built this program; update the driver";
    case cudaErrorLaunchTimeout:
        return "the desktop's watchdog ended a kernel; use a coarser spacing, or a card that drives no display";
    default:
        return std::string(cudaGetErrorString(status)) + " (CUDA error " + std::to_string(status) + ")";
    }
}

template <class Error = std::runtime_error>
void checkCuda(cudaError_t status) {
    if (status != cudaSuccess) {
        cudaGetLastError(); // Or the next launch would report an error that has been dealt with.
        throw Error(explainCuda(status));
    }
}

} // namespace spindrift
