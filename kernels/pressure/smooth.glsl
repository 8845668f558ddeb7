// The last sweep of a level, and the terms of its answer times its source.
#include "pressure/matrix.glsl"
#include "pressure/unknowns.glsl"

INPUT(vec4, sources);
INPUT(vec4, guesses);
OUTPUT(vec4, results);
OUTPUT(real, terms);

FUNC vec4 valueAt(ivec3 quad) {
    return load(guesses, quadIndex(quad));
}
#include "pressure/product.glsl"

FUNC void run(int element) {
    ivec3 quad = placeIn(quadsOf(cells), element);
    vec4 inverse = inverseAt(quad);
    vec4 own = valueAt(quad);
    vec4 source = load(sources, element);
    vec4 result = own + secondSweep * inverse * (source - productAt(quad, own, inverse));
    store(results, element, result);
    store(terms, element, dot(result, source));
}
