// What the gauges read at their points at the end of a step, with how far each lies under the surface.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "common/clock.glsl"
#include "common/frame.glsl"
#include "common/segment.glsl"
#include "grid/pressures.glsl"
#include "grid/quantities.glsl"
#include "flip/faces.glsl"
#include "flip/shares.glsl"

PARAM(real, blend); // where the end of the step lies in the kick
INPUT(vec4, velocities);

CONSTANT int fillQuantity = -1;

LOCAL(vec3, gaugePoint);

// Its weight carries the pressure from a cell's centre to the point, which matters where a wall hides the others.
FUNC vec2 valueAt(ivec3 node, int quantity, int component) {
    if (quantity == velocityQuantity) {
        vec4 speeds = load(velocities, nodeIndex(node));
        return vec2(along(vec3(mix(load(gathered, nodeIndex(node)), speeds, blend)), component),
                    real(kindOfFace(speeds, component) == wetFace ? 1 : 0));
    }
    if (quantity == fillQuantity) {
        return vec2(fillOf(node), real(isBeyond(node) ? 0 : 1));
    }
    vec3 pull = restingPart(apparentGravity(gaugePoint, vec3(real(0))));
    return vec2(pressureAt(node) + dot(pull, gaugePoint - centerOf(node)), real(isLiquidIn(node) ? 1 : 0));
}
#include "grid/sampling.glsl"

FUNC void run(int index) {
    isInner = false;
    gaugePoint = vec3(load(probes, index));
    vec4 point = liftedOffSolids(gaugePoint);
    store(samples, index,
          point.w *
              vec4(readingAt(vec3(point), int(load(probes, index).w)), interpolate(vec3(point), fillQuantity, 0)));
}
