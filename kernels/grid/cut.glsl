// How far the solids close each face. A thick solid closes the share that it covers (Batty, Bertails and Bridson 2007).
// One that could lie within a cell closes each face whose two cells it parts, so it is sealed however thin it is.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "common/segment.glsl"

OUTPUT(int, nextCuts);

FUNC real closureBy(int wall, ivec3 node, int axis) {
    vec3 face = faceOf(node, axis);
    vec3 across = cellSize() * vec3(unit(axis));
    Slab slab = slabOfWall(wall, face);
    if (slab.plane.w > real(2) * pitch.x || !hasFace(node, axis)) {
        return real(0);
    }
    if (slab.thickness > length(cellSize())) {
        real width = dot(abs(vec3(slab.plane)), cellSize() - across);
        return saturate(real(0.5) - (slab.plane.w - touching()) / max(width, touching()));
    }
    real hit = hitOnWall(wall, face - real(0.5) * across, face + real(0.5) * across, touching());
    return slab.plane.w < real(0) || hit < missed ? real(1) : real(0);
}

FUNC void run(int element) {
    ivec3 node = nodeAt(element);
    vec3 closures = vec3(real(0));
    int nearest = -1;
    real least = wallReach;
    for (int wall = faceCount; wall < wallCount; ++wall) {
        real gap = planeOfWall(wall, centerOf(node)).w;
        for (int axis = 0; axis < 3 && gap < wallReach; ++axis) {
            real closure = closureBy(wall, node, axis);
            closures += closure * vec3(unit(axis)); // Two solids that abut leave no seam.
            gap -= closure * pitch.x;
        }
        nearest = gap < least ? wall : nearest;
        least = min(gap, least);
    }
    ivec3 codes = ivec3(min(closures, real(1)) * real(fullClosure) + real(0.5));
    store(nextCuts, element,
          codes.x | (codes.y << closureBits) | (codes.z << (2 * closureBits)) | ((nearest + 1) << (3 * closureBits)));
}
