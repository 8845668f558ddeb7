// The C++ types of the sph kernels that only some scenes run.
#pragma once

#include "kernels/sph/kernels.hpp"

namespace spindrift::kernels::sph {

template <class real>
struct Weigh {
    KERNEL("sph/weigh");
    static constexpr bool bulky = true;
#include "sph/weigh.glsl"

    [[nodiscard]] static double workPerElement() { return 2000; }
};

template <class real>
struct PairImages {
    KERNEL("sph/pair_images");
    static constexpr bool bulky = true;
#include "sph/pair_images.glsl"

    [[nodiscard]] static double workPerElement() { return 1000; }
};

template <class real>
struct SurfaceNormals {
    KERNEL("sph/surface_normals");
    static constexpr bool bulky = true;
#include "sph/surface_normals.glsl"

    [[nodiscard]] static double workPerElement() { return 1000; }
};

template <class real>
struct SurfaceTension {
    KERNEL("sph/surface_tension");
    static constexpr bool bulky = true;
#include "sph/surface_tension.glsl"

    [[nodiscard]] static double workPerElement() { return 1000; }
};

template <class real>
struct Drain {
    KERNEL("sph/drain");
    static constexpr bool bulky = true;
#include "sph/drain.glsl"
};

template <class real>
struct Emit {
    KERNEL("sph/emit");
    static constexpr bool bulky = true;
#include "sph/emit.glsl"
};

template <class real>
struct TurnValves {
    KERNEL("sph/turn_valves");
    static constexpr bool bulky = true;
#include "sph/turn_valves.glsl"
};

template <class real>
struct Steer {
    KERNEL("sph/steer");
    static constexpr bool bulky = true;
#include "sph/steer.glsl"
};

} // namespace spindrift::kernels::sph
