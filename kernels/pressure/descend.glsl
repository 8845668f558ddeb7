// Moves the solution along a direction, and gives the terms of the square of the residual that is left.
#include "pressure/matrix.glsl"
#include "pressure/unknowns.glsl"

LOOKUP(real, alignment);
LOOKUP(real, curvature);
INPUT(vec4, directions);
UPDATE(vec4, solution);
UPDATE(vec4, residuals);
OUTPUT(real, terms);

FUNC vec4 valueAt(ivec3 quad) {
    return load(directions, quadIndex(quad));
}
#include "pressure/product.glsl"

FUNC void run(int element) {
    ivec3 quad = placeIn(quadsOf(cells), element);
    vec4 inverse = inverseAt(quad);
    vec4 own = valueAt(quad);
    real stride = load(curvature, 0) > real(0) ? load(alignment, 0) / load(curvature, 0) : real(0);
    vec4 residual = load(residuals, element) - stride * productAt(quad, own, inverse);
    store(solution, element, unknownsOf(inverse) * (load(solution, element) + stride * own));
    store(residuals, element, residual);
    store(terms, element, dot(residual, residual));
}
