// The surface, from the share of liquid around each cell's centre. Needs nodes.glsl.
#include "flip/levels.glsl"

INPUT(vec4, gathered); // the particles' velocities on a node's faces, and the share

// Beyond the domain there is air.
FUNC real shareIn(ivec3 cell) {
    return isBeyond(cell) ? real(0) : load(gathered, nodeIndex(cell)).w;
}

FUNC bool isLiquidIn(ivec3 cell) {
    return shareIn(cell) > real(0.5);
}

FUNC bool isWet(ivec3 node, int axis) {
    return isLiquidIn(node) || isLiquidIn(node - unit(axis));
}

// How much of a cell lies under the surface. None passes through one that has liquid all around, however few its
// particles happen to be.
FUNC real fillOf(ivec3 cell) {
    bool isSunk = isLiquidIn(cell);
    for (int face = 0; face < 6 && isSunk; ++face) {
        int axis = face / 2;
        ivec3 node = cell + (face & 1) * unit(axis);
        isSunk = !isFree(node, axis, cutAt(node)) || isLiquidIn(cell + (2 * (face & 1) - 1) * unit(axis));
    }
    return isSunk ? real(1) : saturate(real(0.5) + depthOf(shareIn(cell)));
}

// The part of the way from a liquid cell to its neighbour that lies under the surface, where the pressure is zero
// (Gibou et al. 2002).
PURE real wayToSurface(real share, real beyond) {
    return max(depthOf(share) / max(depthOf(share) - depthOf(beyond), real(1e-6)), real(0.01));
}
