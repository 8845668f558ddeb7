// The C++ types of the renderer's kernels.
#pragma once

#include "kernels/common/kernels.hpp"

namespace spindrift::kernels::draw {

template <class real>
struct March {
    KERNEL("draw/march");
#include "draw/march.glsl"
};

} // namespace spindrift::kernels::draw
