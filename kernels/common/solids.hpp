// For the host, which writes the tables of the walls.
#pragma once

#include "kernels/dialect.hpp"

namespace spindrift::kernels {

template <class real>
struct Walls {
    KERNEL("common/solids");
#include "common/features.glsl"
#include "common/solids.glsl"
};

} // namespace spindrift::kernels
