#include "sim/device/cuda/primitives.hpp"

#include "sim/device/cuda/status.hpp"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include <algorithm>

namespace spindrift {
namespace {

__global__ void countUp(int* values, unsigned size) {
    const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < size) {
        values[index] = static_cast<int>(index);
    }
}

// Given no memory, each of these only sets workspace.bytes to what it needs.

void sortPairs(CubWorkspace& workspace, const int* keys, const int* values, int size, int bits, int* sortedKeys,
               int* sortedValues) {
    checkCuda(cub::DeviceRadixSort::SortPairs(
        workspace.memory, workspace.bytes, reinterpret_cast<const unsigned*>(keys),
        reinterpret_cast<unsigned*>(sortedKeys), values, sortedValues, size, 0, bits, workspace.stream));
}

void exclusiveSum(CubWorkspace& workspace, const int* values, int size, int* sums) {
    checkCuda(cub::DeviceScan::ExclusiveSum(workspace.memory, workspace.bytes, values, sums, size, workspace.stream));
}

template <class T>
void fold(CubWorkspace& workspace, Reduction reduction, const T* values, int size, T* result) {
    checkCuda(reduction == Reduction::Sum
                  ? cub::DeviceReduce::Sum(workspace.memory, workspace.bytes, values, result, size, workspace.stream)
                  : cub::DeviceReduce::Max(workspace.memory, workspace.bytes, values, result, size, workspace.stream));
}

} // namespace

std::size_t cubWorkspaceBytes(int size) {
    CubWorkspace sort;
    CubWorkspace scan;
    CubWorkspace reduce;
    sortPairs(sort, nullptr, nullptr, size, 31, nullptr, nullptr);
    exclusiveSum(scan, nullptr, size, nullptr);
    fold<float>(reduce, Reduction::Sum, nullptr, size, nullptr);
    return sort.bytes + scan.bytes + 2 * reduce.bytes;
}

void cudaCountUp(int* values, int size, cudaStream_t stream) {
    countUp<<<size / 256 + 1, 256, 0, stream>>>(values, static_cast<unsigned>(size));
    checkCuda(cudaGetLastError());
}

void cubSort(CubWorkspace workspace, const int* keys, const int* values, int size, int bits, int* sortedKeys,
             int* sortedValues) {
    sortPairs(workspace, keys, values, size, bits, sortedKeys, sortedValues);
}

void cubScan(CubWorkspace workspace, const int* values, int size, int* sums) {
    exclusiveSum(workspace, values, size, sums);
}

void cubReduce(CubWorkspace workspace, Reduction reduction, Scalar scalar, const void* values, int size, void* result) {
    if (scalar == Scalar::Double) {
        throw std::logic_error("the cuda back end has no double precision");
    }
    if (scalar == Scalar::Int) {
        fold(workspace, reduction, static_cast<const int*>(values), size, static_cast<int*>(result));
    } else {
        fold(workspace, reduction, static_cast<const float*>(values), size, static_cast<float*>(result));
    }
}

} // namespace spindrift
