// What a guess leaves unsolved, and the terms of its square.
#include "pressure/matrix.glsl"
#include "pressure/unknowns.glsl"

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
    vec4 leftover = unknownsOf(inverse) * load(sources, element) - productAt(quad, own, inverse);
    store(leftovers, element, leftover);
    store(terms, element, dot(leftover, leftover));
}
