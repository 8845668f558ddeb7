// Takes the pressure's gradient from the velocity.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "grid/pressures.glsl"

PARAM(real, dt);
UPDATE(vec4, velocities);

FUNC real pushOn(ivec3 node, int axis, int cut) {
    return isFree(node, axis, cut) ? dt * pressureSlope(node, axis) : real(0);
}

FUNC vec4 pushesOn(ivec3 node) {
    int cut = cutAt(node);
    return vec4(pushOn(node, 0, cut), pushOn(node, 1, cut), pushOn(node, 2, cut), real(0));
}

FUNC void run(int element) {
    ivec3 node = nodeAt(element);
    if (liesWithin(node)) {
        isInner = true;
        store(velocities, element, load(velocities, element) - pushesOn(node));
    } else {
        store(velocities, element, load(velocities, element) - pushesOn(node));
    }
}
