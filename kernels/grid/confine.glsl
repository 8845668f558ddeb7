// Vorticity confinement (Fedkiw, Stam and Jensen 2001): a force that keeps curls alive, for looks.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"

PARAM(real, strength); // metre seconds
INPUT(vec4, vorticities);
UPDATE(vec4, velocities);

FUNC vec3 kickIn(ivec3 cell) {
    vec3 slope = vec3(real(0));
    for (int axis = 0; axis < 3; ++axis) {
        slope += vec3(unit(axis)) * (load(vorticities, nodeIndex(cell + unit(axis))).w -
                                     load(vorticities, nodeIndex(cell - unit(axis))).w);
    }
    vec4 own = load(vorticities, nodeIndex(cell));
    return strength * cross(slope, vec3(own)) / (length(slope) + real(1e-2) * own.w + real(1e-20));
}

FUNC void run(int element) {
    ivec3 node = nodeAt(element);
    vec4 velocity = load(velocities, element);
    vec3 own = kickIn(node);
    for (int axis = 0; axis < 3 && cutAt(node) == 0; ++axis) {
        if (isFree(node, axis, 0)) {
            velocity += laneMask(axis) * real(0.5) * along(own + kickIn(node - unit(axis)), axis);
        }
    }
    store(velocities, element, velocity);
}
