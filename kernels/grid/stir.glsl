// Drags the fluid around a point along, as a finger would.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"

PARAM(vec3, center);
PARAM(real, radius);
PARAM(vec3, velocity);
UPDATE(vec4, velocities);

FUNC void run(int element) {
    ivec3 node = nodeAt(element);
    vec4 speeds = load(velocities, element);
    for (int axis = 0; axis < 3; ++axis) {
        real grip = saturate(real(2) - real(2) * distance(faceOf(node, axis), center) / radius);
        speeds +=
            laneMask(axis) * (isFree(node, axis, cutAt(node)) ? grip : real(0)) * (vec4(velocity, real(0)) - speeds);
    }
    store(velocities, element, speeds);
}
