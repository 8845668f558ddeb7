// The staggered grid of Harlow and Welch (1965). A node holds the velocities through the three lower faces of a cell,
// so there is one more node than cells along an axis that is not periodic. Needs pressure/quads.glsl.
#include "common/features.glsl"
#include "common/solids.glsl"

PARAM(ivec3, nodes);
PARAM(vec3, pitch);
PARAM(ivec3, lowKinds); // of the domain's faces, as in Surface
PARAM(ivec3, highKinds);
PARAM(int, hasSolids);
INPUT(int, cuts); // for each node: how far solids close its three faces, and above that 1 + a solid that is near

CONSTANT int slipKind = 0;
CONSTANT int noSlipKind = 1;
CONSTANT int openKind = 2;
CONSTANT int periodicKind = 3;

CONSTANT int closureBits = 7;
CONSTANT int fullClosure = 126;

PURE real along(vec3 vector, int axis) {
    if (axis == 0) {
        return vector.x;
    }
    return axis == 1 ? vector.y : vector.z;
}

PURE int countAlong(ivec3 vector, int axis) {
    if (axis == 0) {
        return vector.x;
    }
    return axis == 1 ? vector.y : vector.z;
}

PURE ivec3 unit(int axis) {
    return ivec3(axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0);
}

// A flat grid has no extent along y.
FUNC vec3 cellSize() {
    return vec3(pitch.x, cells.y > 1 ? pitch.y : real(0), pitch.z);
}

// Within this distance a point is on a wall.
FUNC real touching() {
    return real(1e-3) * pitch.x;
}

FUNC vec3 centerOf(ivec3 cell) {
    return pitch * (vec3(cell) + real(0.5) - real(0.5) * vec3(cells));
}

// It is at most one cell beyond the domain.
FUNC ivec3 cellHolding(vec3 point) {
    return ivec3(floor(clamp(point / pitch + real(0.5) * vec3(cells), vec3(real(-1)), vec3(cells))));
}

FUNC vec3 faceOf(ivec3 node, int axis) {
    return centerOf(node) - real(0.5) * pitch * vec3(unit(axis));
}

// No face of the domain and no solid is within two cells. A kernel that branches on it once is compiled without their
// tests on one side.
LOCAL(bool, isInner);

// A kernel begins with one of these two, or clears it itself.
FUNC ivec3 nodeAt(int element) {
    isInner = false;
    return placeIn(nodes, element);
}

FUNC ivec3 firstCellIn(int quad) {
    isInner = false;
    return placeIn(quadsOf(cells), quad) * ivec3(4, 1, 1);
}

FUNC bool liesWithin(ivec3 node) {
    ivec3 margin = ivec3(2, cells.y > 1 ? 2 : 0, 2);
    return all(greaterThanEqual(node, margin)) && all(lessThan(node, cells - margin)) &&
           (hasSolids == 0 || load(cuts, indexIn(nodes, node)) == 0);
}

// Around periodic axes, and otherwise to the nearest that there is.
FUNC ivec3 fitted(ivec3 at, ivec3 size) {
    if (isInner) {
        return at;
    }
    ivec3 turns = ivec3(lessThan(at, ivec3(0))) - ivec3(greaterThanEqual(at, size));
    return clamp(at + size * turns * ivec3(equal(lowKinds, ivec3(periodicKind))), ivec3(0), size - 1);
}

FUNC bool isBeyond(ivec3 cell) {
    ivec3 outside = ivec3(lessThan(cell, ivec3(0))) + ivec3(greaterThanEqual(cell, cells));
    return !isInner && outside * ivec3(notEqual(lowKinds, ivec3(periodicKind))) != ivec3(0);
}

FUNC int nodeIndex(ivec3 node) {
    return indexIn(nodes, fitted(node, nodes));
}

FUNC int cutAt(ivec3 node) {
    return hasSolids != 0 && !isInner ? load(cuts, nodeIndex(node)) : 0;
}

PURE real closureOf(int cut, int axis) {
    int closure = (cut >> (closureBits * axis)) & ((1 << closureBits) - 1);
    return closure == fullClosure ? real(1) : real(closure) / real(fullClosure);
}

// -1 if there is none.
PURE int wallOf(int cut) {
    return (cut >> (3 * closureBits)) - 1;
}

// The last nodes along an axis have only the face across that axis.
FUNC bool hasFace(ivec3 node, int axis) {
    return (isInner || all(lessThan(node - unit(axis), cells))) && countAlong(cells, axis) > 1;
}

// The kind of the domain's face that a node's face lies in, or periodic if it has cells on both sides.
FUNC int borderOf(ivec3 node, int axis) {
    if (isInner) {
        return periodicKind;
    }
    int at = countAlong(node, axis);
    if (at == 0) {
        return countAlong(lowKinds, axis);
    }
    return at == countAlong(cells, axis) ? countAlong(highKinds, axis) : periodicKind;
}

// Whether fluid can cross a face as the pressure drives it.
FUNC bool isFree(ivec3 node, int axis, int cut) {
    return hasFace(node, axis) && borderOf(node, axis) >= openKind && closureOf(cut, axis) < real(1);
}

FUNC real wallSpeedAt(ivec3 node, int axis, int cut) {
    return has(movingSolids) && cut != 0 ? along(wallVelocity(wallOf(cut), faceOf(node, axis)), axis) : real(0);
}
