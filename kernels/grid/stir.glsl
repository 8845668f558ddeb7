// Drags the fluid around a point along, as a finger would.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "common/finger.glsl"

UPDATE(vec4, velocities);

FUNC void run(int element) {
    ivec3 node = nodeAt(element);
    vec4 speeds = load(velocities, element);
    for (int axis = 0; axis < 3; ++axis) {
        real grip = gripAt(faceOf(node, axis));
        speeds += laneMask(axis) * (isFree(node, axis, cutAt(node)) ? grip : real(0)) *
                  (vec4(fingerVelocity, real(0)) - speeds);
    }
    store(velocities, element, speeds);
}
