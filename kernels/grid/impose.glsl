// Sets the velocity, or the scalars, within an emitter or a drain. One that is thinner than a cell is padded.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"

PARAM(int, region);
PARAM(int, isVelocity);
PARAM(vec4, value);
UPDATE(vec4, field);

FUNC bool holds(vec3 point) {
    Slab slab = slabOfWall(region, point);
    return slab.plane.w < real(0.5) * max(pitch.x - slab.thickness, real(0)) + touching();
}

FUNC void run(int element) {
    ivec3 node = nodeAt(element);
    vec4 result = load(field, element);
    if (isVelocity == 0) {
        result = holds(centerOf(node)) ? value : result;
    } else if (planeOfWall(region, centerOf(node)).w < wallReach) {
        for (int axis = 0; axis < 3; ++axis) {
            if (isFree(node, axis, cutAt(node)) && holds(faceOf(node, axis))) {
                result += laneMask(axis) * (value - result);
            }
        }
    }
    store(field, element, result);
}
