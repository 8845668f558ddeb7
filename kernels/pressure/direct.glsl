// The next conjugate direction (Hestenes and Stiefel 1952), and the terms of its curvature.
#include "pressure/matrix.glsl"
#include "pressure/unknowns.glsl"

PARAM(int, isFirst);
LOOKUP(real, alignment); // the preconditioned residual times the residual
LOOKUP(real, lastAlignment);
INPUT(vec4, preconditioned);
INPUT(vec4, lastDirections);
OUTPUT(vec4, directions);
OUTPUT(real, terms);

FUNC vec4 valueAt(ivec3 quad) {
    vec4 value = load(preconditioned, quadIndex(quad));
    if (isFirst == 0) {
        value += load(alignment, 0) / max(load(lastAlignment, 0), real(1e-37)) * load(lastDirections, quadIndex(quad));
    }
    return value;
}
#include "pressure/product.glsl"

FUNC void run(int element) {
    ivec3 quad = placeIn(quadsOf(cells), element);
    vec4 inverse = inverseAt(quad);
    vec4 own = valueAt(quad);
    store(directions, element, own);
    store(terms, element, dot(own, productAt(quad, own, inverse)));
}
