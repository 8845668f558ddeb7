// The C++ types of the kernels by which ranks share the sph solver's particles. They hold no physics.
#pragma once

#include "kernels/launch.hpp"

namespace spindrift::kernels::sph {

template <class real>
struct Disown {
    KERNEL("sph/disown");
#include "sph/disown.glsl"
};

template <class real>
struct CountMarks {
    KERNEL("sph/count_marks");
#include "sph/count_marks.glsl"
};

template <class real>
struct Pack {
    KERNEL("sph/pack");
#include "sph/pack.glsl"
};

template <class real>
struct Unpack {
    KERNEL("sph/unpack");
#include "sph/unpack.glsl"
};

} // namespace spindrift::kernels::sph
