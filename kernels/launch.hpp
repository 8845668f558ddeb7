// How a kernel's type reaches each back end without the back ends knowing it.
#pragma once

#include "kernels/dialect.hpp"

#include <functional>

namespace spindrift {

using kernels::Range;
using kernels::View;

/// What the CPU back end offers a kernel's schedule.
struct CpuContext {
    bool checked = false;
    bool tuned = true;
    /// Calls the body on pieces of the range, in parallel. Pieces start at multiples of the grain from its first.
    std::function<void(Range range, int grain, const std::function<void(Range)>& body)> parallelFor;
};

/// What the CUDA back end offers a kernel's schedule.
struct CudaContext {
    void* stream = nullptr;
    bool tuned = true;
};

/// One call of a kernel, with its type erased.
struct Launch {
    const char* name = nullptr;
    const void* kernel = nullptr;
    Range range;
    void (*onCpu)(const void* kernel, Range, const CpuContext&) = nullptr;
    void (*onCuda)(const void* kernel, Range, const CudaContext&) = nullptr;
};

/// Specialise these to give a kernel a tuned schedule: `static void run(const Kernel&, Range, const Context&)`.
template <class Kernel>
struct TunedForCpu {};
template <class Kernel>
struct TunedForCuda {};

/// Runs one thread an element. A .cu file instantiates it for each kernel; see kernels/cuda/plain_schedule.cuh.
template <class Kernel>
void runPlainOnCuda(const Kernel& kernel, Range range, const CudaContext& context);

template <class Kernel>
void runOnCuda(const void* erased, Range range, const CudaContext& context) {
    const Kernel& kernel = *static_cast<const Kernel*>(erased);
    if constexpr (requires { TunedForCuda<Kernel>::run(kernel, range, context); }) {
        if (context.tuned) {
            return TunedForCuda<Kernel>::run(kernel, range, context);
        }
    }
    runPlainOnCuda(kernel, range, context);
}

} // namespace spindrift
