// The C++ types of the particles solver's kernels, and which of them have tuned schedules.
#pragma once

#include "kernels/common/kernels.hpp"
#include "kernels/launch.hpp"

namespace spindrift::kernels::particles {

template <class real>
struct Fly {
    KERNEL("particles/fly");
#include "particles/fly.glsl"

    [[nodiscard]] double workPerElement() const { return 32 + attractorCount + 4 * wallCount; }
};

template <class real>
struct Masses {
    KERNEL("particles/masses");
#include "particles/masses.glsl"
};

template <class real>
struct Gravitate {
    KERNEL("particles/gravitate");
#include "particles/gravitate.glsl"

    // For the CUDA schedule, which sums in fixed point.
    static constexpr int scratchPerBody = 6;
    View<int> scratch;      ///< zeros, before and after
    real strongestPull = 1; ///< m/s^2; no sum of pulls exceeds it

    [[nodiscard]] double workPerElement() const { return 2.0 * tileSize * (endDistance - firstDistance); }
};

template <class real>
struct Keys {
    KERNEL("particles/keys");
#include "particles/keys.glsl"
};

template <class real>
struct GatherSpins {
    KERNEL("particles/gather_spins");
#include "particles/gather_spins.glsl"
};

template <class real>
struct Collide {
    KERNEL("particles/collide");
#include "particles/collide.glsl"

    [[nodiscard]] double workPerElement() const { return 200 + attractorCount + 8 * wallCount; }
};

} // namespace spindrift::kernels::particles

namespace spindrift {

template <>
struct TunedForCpu<kernels::particles::Gravitate<float>> {
    static void run(const kernels::particles::Gravitate<float>& kernel, Range range, const CpuContext& context);
};

template <>
struct TunedForCuda<kernels::particles::Gravitate<float>> {
    static void run(const kernels::particles::Gravitate<float>& kernel, Range range, const CudaContext& context);
};

} // namespace spindrift
