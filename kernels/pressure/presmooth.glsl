// Both sweeps from a guess of zero.
#include "pressure/matrix.glsl"
#include "pressure/unknowns.glsl"

INPUT(vec4, sources);
OUTPUT(vec4, results);

FUNC vec4 valueAt(ivec3 quad) {
    return firstSweep * inverseAt(quad) * load(sources, quadIndex(quad));
}
#include "pressure/product.glsl"

FUNC void run(int element) {
    ivec3 quad = placeIn(quadsOf(cells), element);
    vec4 inverse = inverseAt(quad);
    vec4 own = valueAt(quad);
    store(results, element, own + secondSweep * inverse * (load(sources, element) - productAt(quad, own, inverse)));
}
