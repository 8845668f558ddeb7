// The C++ types of the procedural solver's kernels.
#pragma once

#include "kernels/dialect.hpp"

namespace spindrift::kernels::procedural {

template <class real>
struct Wave {
    KERNEL("procedural/wave");
#include "procedural/wave.glsl"
};

template <class real>
struct Pattern {
    KERNEL("procedural/pattern");
#include "procedural/pattern.glsl"
};

template <class real>
struct Unpack {
    KERNEL("procedural/unpack");
#include "procedural/unpack.glsl"
};

template <class real>
struct Blur {
    KERNEL("procedural/blur");
#include "procedural/blur.glsl"

    [[nodiscard]] double workPerElement() const { return 32 + 12 * static_cast<double>(deviation); }
};

template <class real>
struct Sobel {
    KERNEL("procedural/sobel");
#include "procedural/sobel.glsl"
};

} // namespace spindrift::kernels::procedural
