// Adds gravity and viscosity to the gathered velocities, and notes which faces are wet.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "common/clock.glsl"
#include "common/frame.glsl"
#include "flip/faces.glsl"
#include "flip/shares.glsl"
#include "flip/friction.glsl"
#include "flip/gates.glsl"

PARAM(real, kick); // seconds
PARAM(real, viscosity);
OUTPUT(vec4, velocities);

FUNC void run(int element) {
    ivec3 node = nodeAt(element);
    isInner = liesWithin(node);
    vec3 speeds = vec3(load(gathered, element));
    vec3 result = vec3(real(0));
    int kinds = 0;
    for (int axis = 0; axis < 3; ++axis) {
        int kind = isFree(node, axis, cutAt(node)) ? dryFace : closedFace;
        if (kind == dryFace && isWet(node, axis)) {
            kind = opennessOf(node, axis) > real(0) ? wetFace : closedFace;
            real rate = along(apparentGravity(faceOf(node, axis), speeds), axis);
            UNROLLED
            for (int direction = 0; direction < 6; ++direction) {
                rate += viscosity * dot(pullFrom(node, axis, direction), vec2(real(1)));
            }
            result += vec3(unit(axis)) * (speeds + kick * rate);
        }
        kinds |= kind << (2 * axis);
    }
    store(velocities, element, vec4(result, real(kinds)));
}
