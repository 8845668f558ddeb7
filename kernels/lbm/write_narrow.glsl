// Writes the moments in 16 bits each.

PARAM(real, writeScale); // a power of two, so that reading undoes it exactly
PARAM(int, seed);        // new for each step
OUTPUT(ivec4, nextCodes);
OUTPUT(int, nextLastCodes);

// NOLINTBEGIN(modernize-avoid-c-style-cast): GLSL has no other
// Rounding would freeze a flow that changes by less than half a code in a step. With this added, it is right on the
// average. Eight bits of it are too few for nearly inviscid flows. One value serves all of a cell's moments.
FUNC real ditherAt(int index) {
    uint hash = (uint(index) + uint(seed)) * 0x9E3779B1U;
    return real(int((hash ^ (hash >> 15)) * 0x85EBCA6BU)) * real(1.0 / 4294967296.0);
}
// NOLINTEND(modernize-avoid-c-style-cast)

FUNC ivec4 codesOf(vec4 values, real dither) {
    vec4 scaled = writeScale * values + dither;
    return ivec4(biasedNearest(scaled.x), biasedNearest(scaled.y), biasedNearest(scaled.z), biasedNearest(scaled.w));
}

// A code that does not fit sets bits in its upper half, and the cell keeps those for good.
FUNC void keep(int index, Moments moments, int oldLastWord) {
    real dither = ditherAt(index);
    ivec4 flow = codesOf(vec4(moments.velocity, moments.density), dither);
    ivec4 stress = codesOf(vec4(moments.shear, moments.stretch.x), dither);
    int last = codesOf(vec4(moments.stretch.y), dither).x;
    int seen = flow.x | flow.y | flow.z | flow.w | stress.x | stress.y | stress.z | stress.w | last | oldLastWord;
    store(nextCodes, index,
          ivec4(lowerHalves(flow.x, flow.y), lowerHalves(flow.z, flow.w), lowerHalves(stress.x, stress.y),
                lowerHalves(stress.z, stress.w)));
    store(nextLastCodes, index, (last & 0xFFFF) | (seen & ~0xFFFF));
}
