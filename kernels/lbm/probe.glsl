// What the gauges read at their points.
#include "lbm/lattice.glsl"
#include "common/solids.glsl"
#include "common/segment.glsl"
#include "lbm/field.glsl"

CONSTANT bool isStaggered = false;

FUNC vec2 valueAt(ivec3 cell, int quantity, int component) {
    vec4 flow = flowAt(cell);
    return vec2(quantity == velocityQuantity ? along(vec3(flow), component) : flow.w,
                real(isSolid(indexIn(cells, fitted(cell, cells))) ? 0 : 1));
}
#include "grid/sampling.glsl"

FUNC void run(int index) {
    isInner = false;
    vec4 point = liftedOffSolids(vec3(load(probes, index)));
    vec4 reading = point.w * vec4(readingAt(vec3(point), int(load(probes, index).w)), real(1));
    store(samples, index, isOwnPoint(vec3(point)) ? reading : vec4(real(0)));
}
