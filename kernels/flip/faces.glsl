// The last component of a node's velocities says what its faces are, with two bits for each.

CONSTANT int closedFace = 0;
CONSTANT int dryFace = 1;
CONSTANT int wetFace = 2;

PURE int kindOfFace(vec4 speeds, int axis) {
    return (int(speeds.w) >> (2 * axis)) & 3;
}
