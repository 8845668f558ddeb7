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

template <class real>
struct CountPieces {
    KERNEL("draw/count_pieces");
#include "draw/count_pieces.glsl"
};

template <class real>
struct PlaceVertices {
    KERNEL("draw/place_vertices");
#include "draw/place_vertices.glsl"
};

template <class real>
struct JoinVertices {
    KERNEL("draw/join_vertices");
#include "draw/join_vertices.glsl"
};

template <class real>
struct CarryVelocities {
    KERNEL("draw/carry_velocities");
#include "draw/carry_velocities.glsl"
};

template <class real>
struct MeasureFlow {
    KERNEL("draw/measure_flow");
#include "draw/measure_flow.glsl"
};

template <class real>
struct Streamlines {
    KERNEL("draw/streamlines");
#include "draw/streamlines.glsl"
};

template <class real>
struct SampleValues {
    KERNEL("draw/sample_values");
#include "draw/sample_values.glsl"
};

template <class real>
struct SampleSpeeds {
    KERNEL("draw/sample_speeds");
#include "draw/sample_speeds.glsl"
};

} // namespace spindrift::kernels::draw
