// How a kernel's type reaches each back end without the back ends knowing it.
#pragma once

#include "kernels/dialect.hpp"

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace spindrift {

using kernels::ImageTarget;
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
    int multiprocessors = 1;
    int sharedBytesPerBlock = 0; ///< the most that a kernel can ask for
};

/// An argument as the GL back ends take it: a buffer if it has an access, else a block, a number or a vector.
struct KernelArgument {
    const char* name = nullptr;
    std::optional<kernels::Access> access;
    void* handle = nullptr;
    bool isInteger = false;
    int components = 0;
    glm::ivec4 integers{0};
    glm::fvec4 reals{0};
    std::vector<glm::fvec4> block{};
    int textureWidth = 0; ///< Not zero where the handle is a shared texture's.
};

inline KernelArgument describeArgument(const char* name, const kernels::ImageArgument& image) {
    KernelArgument argument{name, kernels::Access::Output, image.texture != nullptr ? image.texture : image.data};
    argument.textureWidth = image.texture != nullptr ? image.width : 0;
    return argument;
}

template <std::size_t size>
KernelArgument describeArgument(const char* name, const std::array<glm::fvec4, size>& values) {
    KernelArgument argument{name, std::nullopt};
    argument.block.assign(values.begin(), values.end());
    return argument;
}

template <class T, kernels::Access access>
KernelArgument describeArgument(const char* name, const kernels::Argument<T, access>& buffer) {
    return {name, access, buffer.data};
}

template <int components, class T>
KernelArgument describeArgument(const char* name, const glm::vec<components, T>& value) {
    KernelArgument argument{name, std::nullopt, nullptr, std::is_integral_v<T>, components};
    for (int component = 0; component < components; ++component) {
        if constexpr (std::is_integral_v<T>) {
            argument.integers[component] = value[component];
        } else {
            argument.reals[component] = value[component];
        }
    }
    return argument;
}

template <class T>
    requires std::is_arithmetic_v<T>
KernelArgument describeArgument(const char* name, T value) {
    return describeArgument(name, glm::vec<1, T>(value));
}

template <class Kernel>
std::vector<KernelArgument> argumentsOf(const void* erased) {
    Kernel kernel = *static_cast<const Kernel*>(erased);
    std::vector<KernelArgument> arguments;
    kernels::forEachArgument(
        kernel, [&](const char* name, const auto& value) { arguments.push_back(describeArgument(name, value)); });
    return arguments;
}

/// A compute shader under kernels/ that includes a kernel's file, and has a main() of its own.
struct GlPass {
    const char* name;
    int elementsPerGroup;
};

/// One call of a kernel, with its type erased.
struct Launch {
    const char* name = nullptr;
    const void* kernel = nullptr;
    Range range;
    void (*onCpu)(const void* kernel, Range, const CpuContext&) = nullptr;
    void (*onCuda)(const void* kernel, Range, const CudaContext&) = nullptr;
    std::vector<KernelArgument> (*arguments)(const void* kernel) = nullptr;
    std::string_view source{}; ///< The file of a kernel from outside the library, which holds the files of its own.
    std::span<const GlPass> glPasses{};
    double work = 64; ///< for each element, in pairs of bodies, which are about 20 operations each
};

/// Specialise these to give a kernel a tuned schedule: `static void run(const Kernel&, Range, const Context&)`.
template <class Kernel>
struct TunedForCpu {};
template <class Kernel>
struct TunedForCuda {};
/// The same for GL compute: an array of GlPass called `passes`, which run in order.
template <class Kernel>
struct TunedForGl {};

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
