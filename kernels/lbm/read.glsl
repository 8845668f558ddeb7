// Reads the moments, from the buffers of either width.

PARAM(vec3, readScale); // of the density, the velocity and the stress; it also converts from a longer step
INPUT(ivec4, codes);    // 16 bits each
INPUT(int, lastCodes);  // The upper half is not zero if the cell has ever overflowed.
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

PURE vec2 halvesOf(int word) {
    return vec2(real((word << 16) >> 16), real(word >> 16));
}

FUNC Stored storedAt(int index) {
    Stored stored;
    stored.words = has(narrowMoments) ? load(codes, index) : ivec4(0);
    stored.lastWord = has(narrowMoments) ? load(lastCodes, index) : 0;
    stored.flow = has(narrowMoments) ? vec4(real(0)) : load(flows, index);
    stored.stress = has(narrowMoments) ? vec4(real(0)) : load(stresses, index);
    stored.lastStress = has(narrowMoments) ? real(0) : load(lastStresses, index);
    return stored;
}

PURE bool hasOverflowed(Stored stored) {
    return (stored.lastWord >> 16) != 0;
}

FUNC Moments unpacked(Stored stored) {
    if (has(narrowMoments)) {
        stored.flow = vec4(halvesOf(stored.words.x), halvesOf(stored.words.y));
        stored.stress = vec4(halvesOf(stored.words.z), halvesOf(stored.words.w));
        stored.lastStress = halvesOf(stored.lastWord).x;
    }
    Moments moments = equilibriumOf(readScale.x * stored.flow.w, readScale.y * vec3(stored.flow));
    moments.shear = readScale.z * vec3(stored.stress);
    moments.stretch = readScale.z * vec2(stored.stress.w, stored.lastStress);
    return moments;
}
