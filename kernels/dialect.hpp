// The C++ and CUDA meaning of the kernel dialect; shaders/prelude holds its GLSL meaning. See docs/kernels.md.
#pragma once

#ifdef __CUDACC__
#pragma nv_diag_suppress 20012
#endif
#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>
#ifdef __CUDACC__
#pragma nv_diag_default 20012
#endif

#include <array>
#include <bit>
#include <concepts>
#include <stdexcept>
#include <string>
#include <type_traits>

#ifdef __CUDACC__
#define FUNC __host__ __device__ __forceinline__
#define BULKY FUNC
#define UNROLLED
#else
#define FUNC
#define BULKY [[gnu::noinline]]
#define UNROLLED _Pragma("GCC unroll 8")
#endif
#define PURE static FUNC
#define CONSTANT static constexpr
#define INOUT(T) T&
#define LOCAL(T, name)                                                                                                 \
    T name {}

namespace spindrift::kernels {

// In device code CUDA's own min, max and sqrt join glm's templates as overloads, and win for scalars.
using namespace glm;

/// The elements [first, first + count) of a launch.
struct Range {
    int first = 0;
    int count = 0;
};

inline constexpr int unchecked = -1;

/// What a kernel holds of a buffer.
template <class T>
struct View {
    T* data = nullptr;
    int size = 0;
    int element = unchecked; ///< In the checked CPU mode, the element that is being computed.
};

enum class Access { Input, Lookup, Output, Update };

template <class T, Access access>
struct Argument : View<T> {
    bool stored = false; ///< Kept by the checked CPU mode.

    Argument& operator=(const View<T>& view) {
        View<T>::operator=(view);
        return *this;
    }
};

/// Where an image goes: into a buffer, row by row from the bottom, or into a texture that the device shares with GL.
/// A pixel is an int, with red in its lowest byte and alpha in its highest.
struct ImageTarget {
    View<int> pixels;
    void* texture = nullptr;
    int width = 0; ///< of the texture
};

struct ImageArgument : Argument<int, Access::Output> {
    void* texture = nullptr;
    int width = 0;

    ImageArgument& operator=(const ImageTarget& target) {
        Argument::operator=(target.pixels);
        texture = target.texture;
        width = target.width;
        return *this;
    }
};

[[noreturn, gnu::noinline]] inline void rejectAccess(const char* what, int index, int limit) {
    throw std::logic_error("element " + std::to_string(index) + " is " + what + " " + std::to_string(limit));
}

template <class T>
void checkAccess(const View<T>& view, int index, bool mustBeOwn) {
    if (view.element == unchecked) {
        return;
    }
    if (index < 0 || index >= view.size) {
        rejectAccess("outside a buffer of size", index, view.size);
    }
    if (mustBeOwn && index != view.element) {
        rejectAccess("not the kernel's own, which is", index, view.element);
    }
}

#ifdef __CUDA_ARCH__
/// The CUDA type that moves a T in one instruction; glm's vectors would move a component at a time.
template <class T>
using Packed =
    std::conditional_t<std::is_same_v<T, fvec4>, float4, std::conditional_t<std::is_same_v<T, ivec4>, int4, T>>;
#endif

template <class T, Access access>
FUNC T load(const Argument<T, access>& buffer, int index) {
    static_assert(access != Access::Output, "a kernel cannot read its OUTPUT");
#ifdef __CUDA_ARCH__
    const Packed<T>* address = reinterpret_cast<const Packed<T>*>(buffer.data) + index;
    const Packed<T> value = access == Access::Update ? *address : __ldg(address);
    if constexpr (std::is_arithmetic_v<T>) {
        return value;
    } else {
        return T(value.x, value.y, value.z, value.w);
    }
#else
    checkAccess(buffer, index, access == Access::Update);
    return buffer.data[index];
#endif
}

template <class T, Access access>
FUNC void store(Argument<T, access>& buffer, int index, std::type_identity_t<T> value) {
    static_assert(access == Access::Output || access == Access::Update, "a kernel cannot write its INPUT");
#ifdef __CUDA_ARCH__
    if constexpr (std::is_arithmetic_v<T>) {
        buffer.data[index] = value;
    } else {
        reinterpret_cast<Packed<T>*>(buffer.data)[index] = {value.x, value.y, value.z, value.w};
    }
#else
    checkAccess(buffer, index, true);
    if (buffer.element != unchecked) {
        buffer.stored = true;
    }
    buffer.data[index] = value;
#endif
}

template <std::same_as<ImageArgument> Image>
FUNC void store(Image& image, int index, int pixel) {
#ifdef __CUDA_ARCH__
    if (image.texture != nullptr) {
        const int row = index / image.width;
        return surf2Dwrite(pixel, reinterpret_cast<cudaSurfaceObject_t>(image.texture), 4 * (index - row * image.width),
                           row);
    }
#endif
    store<int, Access::Output>(image, index, pixel);
}

/// glm has no 1 / sqrt(x) for CUDA, where it is one instruction.
template <class Real>
FUNC Real reciprocalRoot(Real value) {
#ifdef __CUDA_ARCH__
    return rsqrtf(value);
#else
    return Real(1) / std::sqrt(value);
#endif
}

/// Clamps to [0, 1], which costs a GPU nothing.
template <class Real>
FUNC Real saturate(Real value) {
#ifdef __CUDA_ARCH__
    return __saturatef(value);
#else
    const Real positive = value > Real(0) ? value : Real(0);
    return positive < Real(1) ? positive : Real(1);
#endif
}

/// a b + c. Left to fuse it, nvcc does so too late to fold a saturate() into the same instruction.
template <class Real>
FUNC Real multiplyAdd(Real a, Real b, Real c) {
#ifdef __CUDA_ARCH__
    return __fmaf_rn(a, b, c);
#else
    return a * b + c;
#endif
}

/// 0x4B008000 plus the nearest integer, for values within 2^15: the bits of a float that is 2^23 + 2^15 larger. A GPU
/// adds eight times as fast as it converts.
template <class Real>
FUNC int biasedNearest(Real value) {
    const float shifted = static_cast<float>(value) + 0x1.01p23F;
#ifdef __CUDA_ARCH__
    return __float_as_int(shifted);
#else
    return std::bit_cast<int>(shifted);
#endif
}

/// The lower halves of two words, in one.
[[maybe_unused]] PURE int lowerHalves(int low, int high) {
#ifdef __CUDA_ARCH__
    return static_cast<int>(__byte_perm(low, high, 0x5410));
#else
    return (low & 0xFFFF) | (high << 16);
#endif
}

/// The two halves of a word, each from 0 to 65535.
[[maybe_unused]] PURE fvec2 halvesOf(int word) {
    fvec2 halves(word & 0xFFFF, (word >> 16) & 0xFFFF);
#ifdef __CUDA_ARCH__
    asm("{.reg .u16 l, h; mov.b32 {l, h}, %2; cvt.rn.f32.u16 %0, l; cvt.rn.f32.u16 %1, h;}"
        : "=f"(halves.x), "=f"(halves.y)
        : "r"(word));
#endif
    return halves;
}

/// Only GLSL compilers reason rounding away.
template <class Vector>
FUNC Vector asRounded(Vector value) {
    return value;
}

template <int>
struct Slot {};

/// Calls visit(name, member) for each argument that a kernel declares, in order.
template <int slot = 0, class Kernel, class Visit>
void forEachArgument(Kernel& kernel, const Visit& visit) {
    if constexpr (requires { kernel.argument(Slot<slot>{}, visit); }) {
        kernel.argument(Slot<slot>{}, visit);
        forEachArgument<slot + 1>(kernel, visit);
    }
}

} // namespace spindrift::kernels

// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are types and member names.

/// Opens a struct that includes dialect files; `real` must name its number type.
#define DIALECT_TYPES                                                                                                  \
    using vec2 = glm::vec<2, real>;                                                                                    \
    using vec3 = glm::vec<3, real>;                                                                                    \
    using vec4 = glm::vec<4, real>

/// Opens a kernel's struct. The name is its file under kernels/, and its row in the profile.
#define KERNEL(name)                                                                                                   \
    DIALECT_TYPES;                                                                                                     \
    using Real = real;                                                                                                 \
    static constexpr const char* kernelName = name;                                                                    \
    static constexpr int firstSlot = __COUNTER__ + 1

#define ARGUMENT(name, ...)                                                                                            \
    template <class Visit>                                                                                             \
    void argument(spindrift::kernels::Slot<__COUNTER__ - firstSlot>, const Visit& visit) {                             \
        visit(#name, name);                                                                                            \
    }                                                                                                                  \
    __VA_ARGS__ name {}
#define PARAM(T, name) ARGUMENT(name, T)
#define FEATURES PARAM(int, features)
#define INPUT(T, name) ARGUMENT(name, spindrift::kernels::Argument<T, spindrift::kernels::Access::Input>)
#define LOOKUP(T, name) ARGUMENT(name, spindrift::kernels::Argument<T, spindrift::kernels::Access::Lookup>)
#define OUTPUT(T, name) ARGUMENT(name, spindrift::kernels::Argument<T, spindrift::kernels::Access::Output>)
#define UPDATE(T, name) ARGUMENT(name, spindrift::kernels::Argument<T, spindrift::kernels::Access::Update>)
#define IMAGE(name) ARGUMENT(name, spindrift::kernels::ImageArgument)
#define UNIFORM_BLOCK(name, size) ARGUMENT(name, std::array<vec4, size>)

// NOLINTEND(bugprone-macro-parentheses)
