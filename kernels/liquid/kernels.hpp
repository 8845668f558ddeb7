// The C++ types of the kernels that sph and flip share.
#pragma once

#include "kernels/common/kernels.hpp"

namespace spindrift::kernels::liquid {

template <class real>
struct Beach {
    KERNEL("liquid/beach");
#include "liquid/beach.glsl"
};

template <class real>
struct Enclosed {
    KERNEL("liquid/enclosed");
    static constexpr bool bulky = true;
#include "liquid/enclosed.glsl"
};

/// For the host, which writes the tables.
template <class real>
struct Nozzles {
    KERNEL("liquid/nozzles");
#include "common/clock.glsl"
#include "liquid/nozzles.glsl"
};

} // namespace spindrift::kernels::liquid
