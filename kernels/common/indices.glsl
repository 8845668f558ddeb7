// Cells in a box, with x running fastest.

PURE int indexIn(ivec3 size, ivec3 at) {
    return at.x + size.x * (at.y + size.y * at.z);
}

PURE ivec3 placeIn(ivec3 size, int index) {
    int row = index / size.x;
    int layer = row / size.y;
    return ivec3(index - row * size.x, row - layer * size.y, layer);
}

// One of a cube's eight.
PURE ivec3 cornerOf(int corner) {
    return ivec3(corner & 1, (corner >> 1) & 1, corner >> 2);
}

// A node's share in trilinear interpolation at a point within a cell of it.
PURE real cornerWeight(vec3 point, ivec3 node) {
    vec3 shares = real(1) - abs(point - vec3(node));
    return shares.x * shares.y * shares.z;
}
