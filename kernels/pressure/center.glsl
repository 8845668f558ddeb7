// Takes the mean from a residual where no cell has an anchor. Nothing can solve for it then, and the preconditioner
// magnifies even what rounding leaves of it until the search is derailed.
#include "pressure/matrix.glsl"
#include "pressure/unknowns.glsl"

LOOKUP(real, unknownCount);
LOOKUP(real, anchorSum);
LOOKUP(real, residualSum);
UPDATE(vec4, residuals);

FUNC void run(int element) {
    real mean = load(anchorSum, 0) == real(0) ? load(residualSum, 0) / max(load(unknownCount, 0), real(1)) : real(0);
    store(residuals, element,
          load(residuals, element) - mean * unknownsOf(inverseAt(placeIn(quadsOf(cells), element))));
}
