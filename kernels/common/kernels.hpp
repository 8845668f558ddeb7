// The C++ types of the kernels and formulas that solvers share.
#pragma once

#include "kernels/dialect.hpp"

namespace spindrift::kernels {

template <class real>
struct Shapes {
    DIALECT_TYPES;
#include "common/shapes.glsl"
};

template <class real>
struct Triangle {
    DIALECT_TYPES;
#include "common/triangle.glsl"
};

template <class real>
struct Indices {
    DIALECT_TYPES;
#include "common/indices.glsl"
};

struct Clock {
#include "common/clock.glsl"
};

template <class real>
struct Frame {
    KERNEL("common/frame");
#include "common/clock.glsl"
#include "common/features.glsl"
#include "common/frame.glsl"
};

template <class real>
struct IndexKeys {
    KERNEL("common/index_keys");
#include "common/index_keys.glsl"
};

template <class real>
struct GatherState {
    KERNEL("common/gather_state");
#include "common/gather_state.glsl"
};

template <class real>
struct Points {
    KERNEL("common/points");
#include "common/points.glsl"
};

template <class real>
struct Tally {
    KERNEL("common/tally");
#include "common/tally.glsl"
};

template <class real>
struct Stir {
    KERNEL("common/stir");
    static constexpr bool bulky = true;
#include "common/stir.glsl"
};

} // namespace spindrift::kernels
