// The C++ types of the renderer's kernels.
#pragma once

#include "kernels/common/kernels.hpp"

namespace spindrift::kernels::draw {

template <class real>
struct March {
    KERNEL("draw/march");
#include "draw/march.glsl"
};

template <class real>
struct Keys {
    KERNEL("draw/keys");
#include "draw/keys.glsl"
};

template <class real>
struct Arrange {
    KERNEL("draw/arrange");
#include "draw/arrange.glsl"
};

template <class real>
struct Splat {
    KERNEL("draw/splat");
#include "draw/splat.glsl"
};

template <class real>
struct Blur {
    KERNEL("draw/blur");
#include "draw/blur.glsl"
};

template <class real>
struct Classify {
    KERNEL("draw/classify");
#include "draw/classify.glsl"
};

template <class real>
struct LookAtWater {
    KERNEL("draw/look_at_water");
#include "draw/look_at_water.glsl"
};

template <class real>
struct Photons {
    KERNEL("draw/photons");
#include "draw/photons.glsl"
};

template <class real>
struct LightFloor {
    KERNEL("draw/light_floor");
#include "draw/light_floor.glsl"
};

template <class real>
struct Spray {
    KERNEL("draw/spray");
#include "draw/spray.glsl"
};

} // namespace spindrift::kernels::draw
