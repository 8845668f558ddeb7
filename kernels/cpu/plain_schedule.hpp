// Runs a kernel on the CPU: plainly, checked, or by its tuned schedule.
#pragma once

#include "kernels/launch.hpp"

#include <string>
#include <string_view>

// FLATTENED inlines all that a function calls. FOR_EACH_VECTOR_WIDTH also compiles it for AVX-512, AVX2 and any
// x86-64, of which the loader picks one. With a sanitizer's checks, either would take an hour to compile.
#ifdef __SANITIZE_ADDRESS__
#define FLATTENED
#define FOR_EACH_VECTOR_WIDTH
#elif defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && !defined(__CUDACC__) && __GNUC__ >= 12
#define FLATTENED [[gnu::flatten]]
#define FOR_EACH_VECTOR_WIDTH [[gnu::flatten, gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define FLATTENED [[gnu::flatten]]
#define FOR_EACH_VECTOR_WIDTH [[gnu::flatten]]
#endif

namespace spindrift {

/// Calls visit(name, argument, isWritten) for each buffer of a kernel.
template <class Kernel, class Visit>
void forEachBuffer(Kernel& kernel, const Visit& visit) {
    const auto ifBuffer = [&]<class T, kernels::Access access>(const char* name, kernels::Argument<T, access>& buffer) {
        visit(name, buffer, access == kernels::Access::Output || access == kernels::Access::Update);
    };
    kernels::forEachArgument(kernel, [&](const char* name, auto& argument) {
        if constexpr (requires { argument.stored; }) {
            ifBuffer(name, argument);
        }
    });
}

/// Tells the optimiser that no buffer is checked, so that the checks in load and store fold away.
template <class Kernel>
void dropChecks(Kernel& kernel) {
    forEachBuffer(kernel, [](const char*, auto& buffer, bool) { buffer.element = kernels::unchecked; });
}

template <class Kernel>
FLATTENED void runPlain(Kernel kernel, Range piece) {
    dropChecks(kernel);
    for (int element = piece.first; element < piece.first + piece.count; ++element) {
        kernel.run(element);
    }
}

/// Double precision is for checking, and does without, which spares a third of the time to compile.
template <class Kernel>
FOR_EACH_VECTOR_WIDTH void runWide(Kernel kernel, Range piece) {
    runPlain(kernel, piece);
}

/// For a kernel that says it is `bulky`, which would take minutes to compile in the way above, and gain little.
template <class Kernel>
void runBulky(Kernel kernel, Range piece) {
    for (int element = piece.first; element < piece.first + piece.count; ++element) {
        kernel.run(element);
    }
}

template <class Kernel>
void requireNoAliasing(Kernel kernel) {
    forEachBuffer(kernel, [&](const char* name, auto& written, bool isWritten) {
        forEachBuffer(kernel, [&](const char* otherName, auto& other, bool) {
            const bool shared = static_cast<void*>(written.data) == static_cast<void*>(other.data);
            if (isWritten && shared && std::string_view(name) != otherName) {
                throw std::logic_error(std::string(name) + " and " + otherName + " are the same buffer");
            }
        });
    });
}

/// Holds a kernel to what a fragment shader can do: read within bounds, and store its own element of every output.
template <class Kernel>
void runChecked(Kernel kernel, Range piece) {
    for (int element = piece.first; element < piece.first + piece.count; ++element) {
        forEachBuffer(kernel, [&](const char*, auto& buffer, bool) {
            buffer.element = element;
            buffer.stored = false;
        });
        kernel.run(element);
        forEachBuffer(kernel, [&](const char* name, auto& buffer, bool isWritten) {
            if (isWritten && !buffer.stored) {
                throw std::logic_error("element " + std::to_string(element) + " of " + name + " was not stored");
            }
        });
    }
}

template <class Kernel>
void runOnCpu(const void* erased, Range range, const CpuContext& context) {
    constexpr int grain = 256;
    const Kernel& kernel = *static_cast<const Kernel*>(erased);
    if (context.checked) {
        requireNoAliasing(kernel);
        return context.parallelFor(range, grain, [&](Range piece) { runChecked(kernel, piece); });
    }
    if constexpr (requires { TunedForCpu<Kernel>::run(kernel, range, context); }) {
        if (context.tuned) {
            return TunedForCpu<Kernel>::run(kernel, range, context);
        }
    }
    context.parallelFor(range, grain, [&](Range piece) {
        if constexpr (requires { Kernel::bulky; }) {
            runBulky(kernel, piece);
        } else if constexpr (std::is_same_v<typename Kernel::Real, float>) {
            runWide(kernel, piece);
        } else {
            runPlain(kernel, piece);
        }
    });
}

} // namespace spindrift
