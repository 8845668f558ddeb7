// Where each face of the domain has its part of a table, with a value for each cell beside it.

PARAM(ivec3, lowStarts); // or -1
PARAM(ivec3, highStarts);

FUNC ivec3 sizeOfFace(int axis) {
    return cells + (1 - cells) * unit(axis);
}
