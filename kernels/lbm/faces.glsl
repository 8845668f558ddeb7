// Where each face of the domain has its part of a table, with a value for each cell beside it. Every rank
// has all of the table, and keeps up the part beside its own cells.

PARAM(ivec3, lowStarts); // or -1
PARAM(ivec3, highStarts);

FUNC ivec3 sizeOfFace(int axis) {
    return wholeCells() + (1 - wholeCells()) * unit(axis);
}
