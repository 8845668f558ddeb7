// Two bits for each cell, in words of 32 cells: whether it is in the band beside solids, and whether it is in one.

LOOKUP(ivec4, masks); // x: the band; y: the solids

FUNC bool isInBand(int index) {
    return hasSolids != 0 && ((load(masks, index >> 5).x >> (index & 31)) & 1) != 0;
}

FUNC bool isSolid(int index) {
    return hasSolids != 0 && ((load(masks, index >> 5).y >> (index & 31)) & 1) != 0;
}
