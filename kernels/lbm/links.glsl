// What solids cut of a cell's links. Link 2 p runs with the heading of pair p, and 2 p + 1 against it. Each cell of the
// band has a slot for them, in the order of the cells.

struct Links {
    ivec4 ways; // a byte for each of the first 16: zero if it is whole, or else how far the wall is
    ivec4
        notes; // x: the last two, and flags; y: the cell; z: a bit for each that the second owner cuts; w: both owners
};

CONSTANT int pinnedFlag = 1 << 16; // The cell moves with its first owner.
CONSTANT int waySteps = 254;
CONSTANT int firstFixedOwner = 64; // An owner is a body that moves, or this plus a wall that does not.

PURE int wayCodeOf(Links links, int link) {
    int word = link < 12 ? countAlong(ivec3(links.ways), link / 4) : links.ways.w;
    return ((link < 16 ? word : links.notes.x) >> (8 * (link & 3))) & 255;
}

// As a share of the link.
PURE real wayOf(int code) {
    return real(code - 1) / real(waySteps);
}

PURE int ownerOf(Links links, int link) {
    return (links.notes.w >> (16 * ((links.notes.z >> link) & 1))) & 65535;
}

PURE bool isPinned(Links links) {
    return (links.notes.x & pinnedFlag) != 0;
}

// NOLINTBEGIN(modernize-avoid-c-style-cast): GLSL has no other
PURE int bitsIn(int word) {
    uint bits = uint(word);
    bits -= (bits >> 1) & 0x55555555U;
    bits = (bits & 0x33333333U) + ((bits >> 2) & 0x33333333U);
    return int((((bits + (bits >> 4)) & 0x0F0F0F0FU) * 0x01010101U) >> 24);
}
// NOLINTEND(modernize-avoid-c-style-cast)

// From the band's bits in the cell's word, and the first slot of that.
PURE int slotOf(int index, int bits, int firstSlot) {
    return firstSlot + bitsIn(bits & ~(-1 << (index & 31)));
}
