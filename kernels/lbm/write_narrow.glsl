// Writes the moments in 16 bits each.

PARAM(real, range); // No moment may be larger.
PARAM(int, seed);   // new for each step
OUTPUT(ivec4, nextCodes);
OUTPUT(int, nextLastCodes);

CONSTANT real topCode = real(32766);

// Rounding would freeze a flow that changes by less than half a code in a step. With this added, it is right on the
// average. Eight bits of it are too few for nearly inviscid flows. One value serves all of a cell's moments.
FUNC real ditherAt(int index) {
    uint hash = (uint(index) + uint(seed)) * 0x9E3779B1U;
    return real(int((hash ^ (hash >> 15)) * 0x85EBCA6BU)) * real(1.0 / 4294967296.0);
}

FUNC int codeOf(real value, real dither) {
    return nearestBits(multiplyAdd(value, topCode / range, dither));
}

PURE int wordOf(int low, int high) {
    return (low & 65535) | (high << 16);
}

FUNC void keep(int index, Moments moments, bool hadOverflowed) {
    real dither = ditherAt(index);
    bool fits = !hadOverflowed && squaredSizeOf(moments) < range * range;
    store(nextCodes, index,
          ivec4(wordOf(codeOf(moments.velocity.x, dither), codeOf(moments.velocity.y, dither)),
                wordOf(codeOf(moments.velocity.z, dither), codeOf(moments.density, dither)),
                wordOf(codeOf(moments.shear.x, dither), codeOf(moments.shear.y, dither)),
                wordOf(codeOf(moments.shear.z, dither), codeOf(moments.stretch.x, dither))));
    store(nextLastCodes, index, wordOf(codeOf(moments.stretch.y, dither), fits ? 0 : 1));
}
