// The C++ types of the grid solver's kernels.
#pragma once

#include "kernels/common/kernels.hpp"

namespace spindrift::kernels::grid {

template <class real>
struct Cut {
    KERNEL("grid/cut");
    static constexpr bool bulky = true;
#include "grid/cut.glsl"
};

template <class real>
struct Link {
    KERNEL("grid/link");
    static constexpr bool bulky = true;
#include "grid/link.glsl"
};

template <class real>
struct Conduct {
    KERNEL("grid/conduct");
    static constexpr bool bulky = true;
#include "grid/conduct.glsl"
};

template <class real>
struct Accelerate {
    KERNEL("grid/accelerate");
#include "grid/accelerate.glsl"
};

template <class real>
struct Diverge {
    KERNEL("grid/diverge");
#include "grid/diverge.glsl"
};

template <class real>
struct Project {
    KERNEL("grid/project");
#include "grid/project.glsl"
};

template <class real>
struct Carry {
    KERNEL("grid/carry");
#include "grid/carry.glsl"
};

template <class real>
struct Stir {
    KERNEL("grid/stir");
#include "grid/stir.glsl"
};

template <class real>
struct Impose {
    KERNEL("grid/impose");
    static constexpr bool bulky = true;
#include "grid/impose.glsl"
};

template <class real>
struct Swirl {
    KERNEL("grid/swirl");
    static constexpr bool bulky = true;
#include "grid/swirl.glsl"
};

template <class real>
struct Confine {
    KERNEL("grid/confine");
    static constexpr bool bulky = true;
#include "grid/confine.glsl"
};

template <class real>
struct Pace {
    KERNEL("grid/pace");
#include "grid/pace.glsl"
};

template <class real>
struct Tally {
    KERNEL("grid/tally");
    static constexpr bool bulky = true;
#include "grid/tally.glsl"
};

template <class real>
struct Weigh {
    KERNEL("grid/weigh");
    static constexpr bool bulky = true;
#include "grid/weigh.glsl"
};

template <class real>
struct Probe {
    KERNEL("grid/probe");
    static constexpr bool bulky = true;
#include "grid/probe.glsl"
};

template <class real>
struct Show {
    KERNEL("grid/show");
    static constexpr bool bulky = true;
#include "grid/show.glsl"
};

template <class real>
struct ShowFlow {
    KERNEL("grid/show_flow");
    static constexpr bool bulky = true;
#include "grid/show_flow.glsl"
};

} // namespace spindrift::kernels::grid
