// Reads the moments, from the buffers of either width.

PARAM(vec2, readScale); // of the density, and of the others; it also converts from a longer step
PARAM(vec2, readBias);  // 2^15 times that
INPUT(ivec4, codes);    // 16 bits each
INPUT(int, lastCodes);  // The upper half tells whether the cell has ever overflowed.
INPUT(vec4, flows);
INPUT(vec4, stresses);
INPUT(real, lastStresses);

struct Stored {
    ivec4 words;
    int lastWord;
    vec4 flow;
    vec4 stress;
    real lastStress;
};

FUNC Stored storedAt(int index) {
    Stored stored;
    stored.words = has(narrowMoments) ? load(codes, index) : ivec4(0);
    stored.lastWord = has(narrowMoments) ? load(lastCodes, index) : 0;
    stored.flow = has(narrowMoments) ? vec4(real(0)) : load(flows, index);
    stored.stress = has(narrowMoments) ? vec4(real(0)) : load(stresses, index);
    stored.lastStress = has(narrowMoments) ? real(0) : load(lastStresses, index);
    return stored;
}

FUNC bool hasOverflowed(Stored stored) {
    return has(narrowMoments) && (stored.lastWord >> 16) != (biasedNearest(real(0)) >> 16);
}

FUNC Moments unpacked(Stored stored) {
    vec4 flowScale = vec4(vec3(readScale.y), readScale.x);
    vec4 flow = flowScale * stored.flow;
    vec4 stress = readScale.y * stored.stress;
    real lastStress = readScale.y * stored.lastStress;
    if (has(narrowMoments)) {
        flow =
            flowScale * vec4(halvesOf(stored.words.x), halvesOf(stored.words.y)) - vec4(vec3(readBias.y), readBias.x);
        stress = readScale.y * vec4(halvesOf(stored.words.z), halvesOf(stored.words.w)) - readBias.y;
        lastStress = readScale.y * real(halvesOf(stored.lastWord).x) - readBias.y;
    }
    Moments moments = equilibriumOf(flow.w, vec3(flow));
    moments.shear = vec3(stress);
    moments.stretch = vec2(stress.w, lastStress);
    return moments;
}
