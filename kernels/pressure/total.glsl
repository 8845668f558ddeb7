// Each quad's term in a sum over the unknowns.
#include "pressure/matrix.glsl"
#include "pressure/unknowns.glsl"

CONSTANT int totalCount = 0;
CONSTANT int totalAnchor = 1;
CONSTANT int totalResidual = 2;

PARAM(int, quantity);
INPUT(vec4, residuals);
OUTPUT(real, terms);

FUNC void run(int element) {
    ivec3 quad = placeIn(quadsOf(cells), element);
    vec4 values = vec4(real(1));
    if (quantity != totalCount) {
        values = quantity == totalAnchor ? rowsAt(quad).anchor : load(residuals, element);
    }
    store(terms, element, dot(values, unknownsOf(inverseAt(quad))));
}
