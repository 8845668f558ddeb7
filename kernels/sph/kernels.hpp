// The C++ types of the sph solver's kernels.
#pragma once

#include "kernels/common/kernels.hpp"

namespace spindrift::kernels::sph {

template <class real>
struct Formulas {
    DIALECT_TYPES;
#include "sph/formulas.glsl"
};

template <class real>
struct GatherHistory {
    KERNEL("sph/gather_history");
#include "sph/gather_history.glsl"
};

template <class real>
struct PairRates {
    KERNEL("sph/pair_rates");
    static constexpr bool bulky = true;
#include "sph/pair_rates.glsl"

    [[nodiscard]] static double workPerElement() { return 1000; }
};

template <class real>
struct Kick {
    KERNEL("sph/kick");
#include "sph/kick.glsl"
};

template <class real>
struct Drift {
    KERNEL("sph/drift");
#include "sph/drift.glsl"
};

template <class real>
struct Tick {
    KERNEL("sph/tick");
#include "sph/tick.glsl"
};

template <class real>
struct Probe {
    KERNEL("sph/probe");
    static constexpr bool bulky = true;
#include "sph/probe.glsl"
};

} // namespace spindrift::kernels::sph
