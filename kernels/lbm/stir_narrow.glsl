// Nudges the fluid around a finger, whose velocity is in codes.
#include "lbm/lattice.glsl"
#include "common/finger.glsl"

UPDATE(ivec4, stirred);

FUNC void run(int element) {
    ivec4 words = load(stirred, element);
    vec3 codes = vec3(vec4(halvesOf(words.x), halvesOf(words.y))) - real(32768);
    codes = nudged(codes, centerOf(cellAt(element)));
    words.x = lowerHalves(biasedNearest(codes.x), biasedNearest(codes.y));
    words.y = lowerHalves(biasedNearest(codes.z), words.y >> 16);
    store(stirred, element, words);
}
