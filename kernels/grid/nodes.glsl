// The staggered grid of Harlow and Welch (1965). A node holds the velocities through the three lower faces of a cell,
// so there is one more node than cells along an axis that is not periodic. Needs pressure/quads.glsl.
#include "common/features.glsl"
#include "common/solids.glsl"
#include "grid/cells.glsl"

PARAM(ivec3, nodes);
INPUT(int, cuts); // for each node: how far solids close its three faces, and above that 1 + a solid that is near

CONSTANT bool isStaggered = true;
CONSTANT int closureBits = 7;
CONSTANT int fullClosure = 126;

FUNC vec3 faceOf(ivec3 node, int axis) {
    return centerOf(node) - real(0.5) * pitch * vec3(unit(axis));
}

// A kernel begins with one of these two, or clears isInner itself.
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
