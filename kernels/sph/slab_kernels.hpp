// The C++ types of the kernels by which ranks share the sph solver's particles. They hold no physics.
#pragma once

#include "kernels/launch.hpp"

namespace spindrift::kernels::sph {

template <class real>
struct Disown {
    KERNEL("sph/disown");
    static constexpr bool bulky = true;
#include "sph/disown.glsl"
};

template <class real>
struct CountMarks {
    KERNEL("sph/count_marks");
    static constexpr bool bulky = true;
#include "sph/count_marks.glsl"
};

template <class real>
struct Pack {
    KERNEL("sph/pack");
    static constexpr bool bulky = true;
#include "sph/pack.glsl"
};

template <class real>
struct Unpack {
    KERNEL("sph/unpack");
    static constexpr bool bulky = true;
#include "sph/unpack.glsl"
};

} // namespace spindrift::kernels::sph
