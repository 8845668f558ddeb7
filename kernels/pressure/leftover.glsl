// What a guess leaves unsolved, and the terms of its square.
#include "pressure/matrix.glsl"
#include "pressure/unknowns.glsl"

// With no anchor, only a source that sums to zero has a solution, and even rounding's excess would derail the search.
PARAM(int, mayFloat);
LOOKUP(real, unknownCount);
LOOKUP(real, anchorSum);
LOOKUP(real, sourceSum);
INPUT(vec4, sources);
INPUT(vec4, guesses);
OUTPUT(vec4, leftovers);
OUTPUT(real, terms);

FUNC vec4 valueAt(ivec3 quad) {
    return load(guesses, quadIndex(quad));
}
#include "pressure/product.glsl"

FUNC void run(int element) {
    ivec3 quad = placeIn(quadsOf(cells), element);
    vec4 inverse = inverseAt(quad);
    vec4 own = valueAt(quad);
    real excess = real(0);
    if (mayFloat != 0 && load(anchorSum, 0) == real(0)) {
        excess = load(sourceSum, 0) / max(load(unknownCount, 0), real(1));
    }
    vec4 leftover = unknownsOf(inverse) * (load(sources, element) - excess) - productAt(quad, own, inverse);
    store(leftovers, element, leftover);
    store(terms, element, dot(leftover, leftover));
}
