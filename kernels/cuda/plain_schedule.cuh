// Runs any kernel with one thread an element.
#pragma once

#include "kernels/launch.hpp"

namespace spindrift {

inline constexpr int plainBlockSize = 128;

template <class Kernel>
__global__ void __launch_bounds__(plainBlockSize) plainSchedule(Kernel kernel, Range range) {
    const unsigned offset = blockIdx.x * plainBlockSize + threadIdx.x;
    if (offset < static_cast<unsigned>(range.count)) {
        kernel.run(range.first + static_cast<int>(offset));
    }
}

template <class Kernel>
void runPlainOnCuda(const Kernel& kernel, Range range, const CudaContext& context) {
    const int blocks = (range.count - 1) / plainBlockSize + 1;
    plainSchedule<<<blocks, plainBlockSize, 0, static_cast<cudaStream_t>(context.stream)>>>(kernel, range);
}

} // namespace spindrift

/// Compiles a kernel for CUDA. Use it once for each kernel, at global scope.
#define COMPILE_FOR_CUDA(Kernel)                                                                                       \
    template void spindrift::runPlainOnCuda(const Kernel&, spindrift::Range, const spindrift::CudaContext&)
