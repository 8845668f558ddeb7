// The matrix of one level. A row is the sum over a cell's faces of a weight times the fall in value across the face,
// plus an anchor times the cell's own value. Neighbours wrap around, and a face that is not periodic has no weight.
#include "pressure/quads.glsl"

// In an empty box there are no buffers, and the rows follow from these.
PARAM(int, isEmptyBox);
PARAM(vec3, innerWeight);
PARAM(vec3, seamWeight);
PARAM(vec3, lowAnchor);
PARAM(vec3, highAnchor);
// The weights are of each cell's lower faces.
LOOKUP(vec4, weightsX);
LOOKUP(vec4, weightsY);
LOOKUP(vec4, weightsZ);
LOOKUP(vec4, anchors);

// Something for each side of each cell of a quad.
struct Sides {
    vec4 left;
    vec4 right;
    vec4 front;
    vec4 back;
    vec4 below;
    vec4 above;
};

struct Rows {
    Sides weights;
    vec4 anchor;
};

FUNC ivec3 quadsBefore(ivec3 quad) {
    return quad - 1 + quadsOf(cells) * ivec3(equal(quad, ivec3(0)));
}

FUNC ivec3 quadsAfter(ivec3 quad) {
    return (quad + 1) * ivec3(notEqual(quad + 1, quadsOf(cells)));
}

// Each cell's neighbour along x, given the next quad that way.
FUNC vec4 leftOf(ivec3 quad, vec4 own, vec4 before) {
    return vec4(quad.x > 0 ? before.w : laneOf(before, (cells.x - 1) & 3), own.x, own.y, own.z);
}

FUNC vec4 rightOf(ivec3 quad, vec4 own, vec4 after) {
    int last = cells.x - 1 - 4 * quad.x;
    return vec4(last == 0 ? after.x : own.y, last == 1 ? after.x : own.z, last == 2 ? after.x : own.w, after.x);
}

// One for each cell, and zero for padding.
FUNC vec4 presentIn(ivec3 quad) {
    return vec4(lessThan(ivec4(0, 1, 2, 3), ivec4(cells.x - 4 * quad.x)));
}

FUNC Rows rowsOfEmptyBox(ivec3 quad) {
    vec4 first = laneMask(-4 * quad.x);
    vec4 last = laneMask(cells.x - 1 - 4 * quad.x);
    Rows rows;
    rows.weights.left = innerWeight.x + first * (seamWeight.x - innerWeight.x);
    rows.weights.right = innerWeight.x + last * (seamWeight.x - innerWeight.x);
    rows.weights.front = vec4(quad.y == 0 ? seamWeight.y : innerWeight.y);
    rows.weights.back = vec4(quad.y == cells.y - 1 ? seamWeight.y : innerWeight.y);
    rows.weights.below = vec4(quad.z == 0 ? seamWeight.z : innerWeight.z);
    rows.weights.above = vec4(quad.z == cells.z - 1 ? seamWeight.z : innerWeight.z);
    rows.anchor = first * lowAnchor.x + last * highAnchor.x +
                  ((quad.y == 0 ? lowAnchor.y : real(0)) + (quad.y == cells.y - 1 ? highAnchor.y : real(0)) +
                   (quad.z == 0 ? lowAnchor.z : real(0)) + (quad.z == cells.z - 1 ? highAnchor.z : real(0)));
    return rows;
}

FUNC Rows rowsAt(ivec3 quad) {
    if (isEmptyBox != 0) {
        return rowsOfEmptyBox(quad);
    }
    int own = quadIndex(quad);
    ivec3 after = quadsAfter(quad);
    Rows rows;
    rows.weights.left = load(weightsX, own);
    rows.weights.right = rightOf(quad, rows.weights.left, load(weightsX, own + after.x - quad.x));
    rows.weights.front = load(weightsY, own);
    rows.weights.back = load(weightsY, quadIndex(ivec3(quad.x, after.y, quad.z)));
    rows.weights.below = load(weightsZ, own);
    rows.weights.above = load(weightsZ, quadIndex(ivec3(quad.x, quad.y, after.z)));
    rows.anchor = load(anchors, own);
    return rows;
}

// One over the diagonal. It is zero for a cell that is no unknown: one in a solid, in the air or in the padding.
FUNC vec4 invertDiagonal(ivec3 quad, Rows rows) {
    vec4 diagonal = rows.weights.left + rows.weights.right + rows.weights.front + rows.weights.back +
                    rows.weights.below + rows.weights.above + rows.anchor;
    return presentIn(quad) * vec4(greaterThan(diagonal, vec4(real(0)))) / max(diagonal, real(1e-30));
}
