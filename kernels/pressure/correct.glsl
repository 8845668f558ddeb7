// Adds the next level's answer to a guess, and makes the first sweep after that.
#include "pressure/matrix.glsl"
#include "pressure/unknowns.glsl"

INPUT(vec4, sources);
INPUT(vec4, guesses);
INPUT(vec4, corrections);
OUTPUT(vec4, results);

FUNC vec4 valueAt(ivec3 quad) {
    vec4 coarse = load(corrections, indexIn(quadsOf((cells + 1) >> 1), quad >> 1));
    vec2 pair = (quad.x & 1) == 0 ? vec2(coarse.x, coarse.y) : vec2(coarse.z, coarse.w);
    return load(guesses, quadIndex(quad)) + vec4(pair.x, pair.x, pair.y, pair.y);
}
#include "pressure/product.glsl"

FUNC void run(int element) {
    ivec3 quad = placeIn(quadsOf(cells), element);
    vec4 inverse = inverseAt(quad);
    vec4 own = valueAt(quad);
    store(results, element,
          unknownsOf(inverse) * own + firstSweep * inverse * (load(sources, element) - productAt(quad, own, inverse)));
}
