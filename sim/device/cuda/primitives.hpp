// Sort, scan and reduce, from CUB.
#pragma once

#include "sim/device/device.hpp"

#include <cuda_runtime_api.h>

namespace spindrift {

struct CubWorkspace {
    void* memory = nullptr;
    std::size_t bytes = 0;
    cudaStream_t stream = nullptr;
};

/// Enough for any of the primitives on `size` elements.
std::size_t cubWorkspaceBytes(int size);

void cudaCountUp(int* values, int size, cudaStream_t stream);
void cubSort(CubWorkspace workspace, const int* keys, const int* values, int size, int bits, int* sortedKeys,
             int* sortedValues);
void cubScan(CubWorkspace workspace, const int* values, int size, int* sums);
void cubReduce(CubWorkspace workspace, Reduction reduction, Scalar scalar, const void* values, int size, void* result);

} // namespace spindrift
