// The lattice that marching cubes works on: the cells' centres, and one more layer all around, where nothing is inside.
// So the surface is closed, and meets the box at its faces. A node owns the edges that lead up each axis from it, and
// the cube that they span.
#include "draw/box.glsl"
#include "draw/field.glsl"

PARAM(real, level);

FUNC ivec3 nodeCounts() {
    return cells + 2;
}

// Positive inside.
FUNC real excessAt(ivec3 node) {
    real excess = valueIn(node - 1) - level;
    return all(greaterThan(node, ivec3(0))) && all(lessThanEqual(node, cells)) ? excess : -abs(excess);
}

// A bit for each axis whose edge the surface cuts.
FUNC int cutEdgesOf(ivec3 node) {
    int edges = 0;
    for (int axis = 0; axis < 3; ++axis) {
        edges |= ((excessAt(node) > real(0)) != (excessAt(node + cornerOf(1 << axis)) > real(0)) ? 1 : 0) << axis;
    }
    return edges;
}

PURE int edgesIn(int bits) {
    return (bits & 1) + ((bits >> 1) & 1) + (bits >> 2);
}

// A bit for each corner that is inside.
FUNC int caseOf(ivec3 node) {
    int inside = 0;
    for (int corner = 0; corner < 8; ++corner) {
        inside |= (excessAt(node + cornerOf(corner)) > real(0) ? 1 : 0) << corner;
    }
    return inside;
}
