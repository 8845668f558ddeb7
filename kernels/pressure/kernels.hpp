// The C++ types of the pressure solver's kernels.
#pragma once

#include "kernels/common/kernels.hpp"

namespace spindrift::kernels::pressure {

template <class real>
struct Invert {
    KERNEL("pressure/invert");
#include "pressure/invert.glsl"
};

template <class real>
struct Coarsen {
    KERNEL("pressure/coarsen");
#include "pressure/coarsen.glsl"
};

template <class real>
struct Restrict {
    KERNEL("pressure/restrict");
#include "pressure/restrict.glsl"
};

template <class real>
struct Total {
    KERNEL("pressure/total");
#include "pressure/total.glsl"
};

template <class real>
struct Center {
    KERNEL("pressure/center");
#include "pressure/center.glsl"
};

template <class real>
struct Presmooth {
    KERNEL("pressure/presmooth");
#include "pressure/presmooth.glsl"
};

template <class real>
struct Leftover {
    KERNEL("pressure/leftover");
#include "pressure/leftover.glsl"
};

template <class real>
struct Correct {
    KERNEL("pressure/correct");
#include "pressure/correct.glsl"
};

template <class real>
struct Smooth {
    KERNEL("pressure/smooth");
#include "pressure/smooth.glsl"
};

template <class real>
struct Direct {
    KERNEL("pressure/direct");
#include "pressure/direct.glsl"
};

template <class real>
struct Descend {
    KERNEL("pressure/descend");
#include "pressure/descend.glsl"
};

} // namespace spindrift::kernels::pressure
