// What lies between a face's velocity and its like in each of six directions. An int holds the six codes.

CONSTANT int linkBits = 5;
CONSTANT int clearLink = 0;
CONSTANT int linkSteps = 28; // Codes up to this give the way to a wall without slip, in such parts of a pitch.
CONSTANT int shortLink = 29; // The neighbour is in sight, and the next is not.
CONSTANT int slipLink = 30;
CONSTANT int openLink = 31;
CONSTANT int pinnedFlag = 1 << (6 * linkBits); // The face moves with a solid.

PURE int linkOf(int codes, int axis, int side) {
    return (codes >> (linkBits * (2 * axis + side))) & ((1 << linkBits) - 1);
}

PURE real wayOf(int link) {
    return real(link) / real(linkSteps);
}
