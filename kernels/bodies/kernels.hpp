// The C++ types of the kernels that move rigid bodies.
#pragma once

#include "kernels/common/kernels.hpp"

namespace spindrift::kernels::bodies {

template <class real>
struct Touch {
    KERNEL("bodies/touch");
    static constexpr bool bulky = true;
#include "bodies/touch.glsl"
};

template <class real>
struct FoldLoads {
    KERNEL("bodies/fold_loads");
    static constexpr bool bulky = true;
#include "bodies/fold_loads.glsl"
};

template <class real>
struct Advance {
    KERNEL("bodies/advance");
    static constexpr bool bulky = true;
#include "bodies/advance.glsl"
};

} // namespace spindrift::kernels::bodies
