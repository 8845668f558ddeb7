// What the gauges read at their points.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "common/segment.glsl"
#include "grid/between.glsl"
#include "grid/pressures.glsl"
#include "grid/scalars.glsl"

FUNC vec2 valueAt(ivec3 node, int quantity, int component) {
    if (quantity == velocityQuantity) {
        return vec2(speedAt(fitted(node, min(cells + unit(component), nodes)), component), real(1));
    }
    real scalar = quantity == smokeQuantity ? scalarsIn(node).x : scalarsIn(node).y;
    return vec2(quantity == pressureQuantity ? pressureAt(node) : scalar, real(1));
}
#include "grid/sampling.glsl"

FUNC void run(int index) {
    isInner = false;
    vec4 point = liftedOffSolids(vec3(load(probes, index)));
    store(samples, index, point.w * vec4(readingAt(vec3(point), int(load(probes, index).w)), real(1)));
}
