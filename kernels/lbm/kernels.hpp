// The C++ types of the lattice Boltzmann solver's kernels.
#pragma once

#include "kernels/common/kernels.hpp"
#include "kernels/launch.hpp"

namespace spindrift::kernels::lbm {

template <class real>
struct Mark {
    KERNEL("lbm/mark");
    static constexpr bool bulky = true;
#include "lbm/mark.glsl"
};

template <class real>
struct Link {
    KERNEL("lbm/link");
    static constexpr bool bulky = true;
#include "lbm/link.glsl"
};

template <class real>
struct StartNarrow {
    KERNEL("lbm/start_narrow");
    static constexpr bool bulky = true;
#include "lbm/start_narrow.glsl"
};

template <class real>
struct StartWide {
    KERNEL("lbm/start_wide");
    static constexpr bool bulky = true;
#include "lbm/start_wide.glsl"
};

template <class real>
struct StepNarrow {
    KERNEL("lbm/step_narrow");
    static constexpr bool bulky = true;
    static constexpr bool isNarrow = true;
#include "lbm/step_narrow.glsl"
};

template <class real>
struct StepWide {
    KERNEL("lbm/step_wide");
    static constexpr bool bulky = true;
    static constexpr bool isNarrow = false;
#include "lbm/step_wide.glsl"
};

template <class real>
struct DriveFaces {
    KERNEL("lbm/drive_faces");
    static constexpr bool bulky = true;
#include "lbm/drive_faces.glsl"
};

template <class real>
struct Tally {
    KERNEL("lbm/tally");
#include "lbm/tally.glsl"
};

template <class real>
struct Fold {
    KERNEL("lbm/fold");
#include "lbm/fold.glsl"
};

template <class real>
struct Weigh {
    KERNEL("lbm/weigh");
    static constexpr bool bulky = true;
#include "lbm/weigh.glsl"
};

template <class real>
struct Average {
    KERNEL("lbm/average");
#include "lbm/average.glsl"
};

template <class real>
struct Probe {
    KERNEL("lbm/probe");
    static constexpr bool bulky = true;
#include "lbm/probe.glsl"
};

template <class real>
struct Show {
    KERNEL("lbm/show");
    static constexpr bool bulky = true;
#include "lbm/show.glsl"
};

template <class real>
struct Trace {
    KERNEL("lbm/trace");
    static constexpr bool bulky = true;
#include "lbm/trace.glsl"
};

template <class real>
struct ShowFlow {
    KERNEL("lbm/show_flow");
    static constexpr bool bulky = true;
#include "lbm/show_flow.glsl"
};

template <class real>
struct StirNarrow {
    KERNEL("lbm/stir_narrow");
    static constexpr bool bulky = true;
#include "lbm/stir_narrow.glsl"
};

template <class real>
struct StirWide {
    KERNEL("lbm/stir_wide");
    static constexpr bool bulky = true;
#include "lbm/stir_wide.glsl"
};

template <class Kernel>
concept Step = requires { Kernel::isNarrow; };

} // namespace spindrift::kernels::lbm

/// Both take whole layers of cells: those whose first cell is in the range.
template <spindrift::kernels::lbm::Step Kernel>
struct spindrift::TunedForCpu<Kernel> {
    static void run(const Kernel& kernel, Range range, const CpuContext& context);
};

template <spindrift::kernels::lbm::Step Kernel>
struct spindrift::TunedForCuda<Kernel> {
    static void run(const Kernel& kernel, Range range, const CudaContext& context);
};
