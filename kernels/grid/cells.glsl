// A box of cells that fills the domain, and the kinds of its faces. Needs pressure/quads.glsl.

PARAM(vec3, pitch);
PARAM(ivec3, lowKinds); // of the domain's faces, as in Surface
PARAM(ivec3, highKinds);
PARAM(int, hasSolids);
PARAM(ivec2, unheld); // for a slab: the domain's layers below the box, and above it

CONSTANT int slipKind = 0;
CONSTANT int noSlipKind = 1;
CONSTANT int openKind = 2;
CONSTANT int periodicKind = 3;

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

// Twice the way from the box's lowest corner to the domain's centre, in cells.
FUNC vec3 doubledMiddle() {
    return vec3(cells + ivec3(0, 0, unheld.y - unheld.x));
}

FUNC vec3 centerOf(ivec3 cell) {
    return pitch * (vec3(cell) + real(0.5) - real(0.5) * doubledMiddle());
}

// It is at most one cell beyond the domain.
FUNC ivec3 cellHolding(vec3 point) {
    return ivec3(floor(clamp(point / pitch + real(0.5) * doubledMiddle(), vec3(real(-1)), vec3(cells))));
}

// No face of the domain and no solid is in a kernel's reach. One that branches on it once is compiled without their
// tests on one side.
LOCAL(bool, isInner);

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
