// The C++ types of the flip solver's kernels, and which of them have tuned schedules.
#pragma once

#include "kernels/common/kernels.hpp"
#include "kernels/launch.hpp"

namespace spindrift::kernels::flip {

template <class real>
struct Emit {
    KERNEL("flip/emit");
#include "flip/emit.glsl"
};

template <class real>
struct Move {
    KERNEL("flip/move");
    static constexpr bool bulky = true;
#include "flip/move.glsl"
};

template <class real>
struct Permute {
    KERNEL("flip/permute");
#include "flip/permute.glsl"
};

template <class real>
struct PermuteIds {
    KERNEL("flip/permute_ids");
#include "flip/permute_ids.glsl"
};

template <class real>
struct Gather {
    KERNEL("flip/gather");
#include "flip/gather.glsl"

    [[nodiscard]] static double workPerElement() { return 600; }
};

template <class real>
struct Accelerate {
    KERNEL("flip/accelerate");
#include "flip/accelerate.glsl"
};

template <class real>
struct Conduct {
    KERNEL("flip/conduct");
#include "flip/conduct.glsl"
};

template <class real>
struct Diverge {
    KERNEL("flip/diverge");
#include "flip/diverge.glsl"
};

template <class real>
struct Project {
    KERNEL("flip/project");
#include "flip/project.glsl"
};

template <class real>
struct Follow {
    KERNEL("flip/follow");
#include "flip/follow.glsl"
};

template <class real>
struct Steer {
    KERNEL("flip/steer");
#include "flip/steer.glsl"
};

template <class real>
struct Weigh {
    KERNEL("flip/weigh");
    static constexpr bool bulky = true;
#include "flip/weigh.glsl"
};

template <class real>
struct Probe {
    KERNEL("flip/probe");
    static constexpr bool bulky = true;
#include "flip/probe.glsl"
};

template <class real>
struct Measure {
    KERNEL("flip/measure");
    static constexpr bool bulky = true;
#include "flip/measure.glsl"
};

} // namespace spindrift::kernels::flip

template <>
struct spindrift::TunedForCuda<spindrift::kernels::flip::Gather<float>> {
    static void run(const kernels::flip::Gather<float>& kernel, Range range, const CudaContext& context);
};
