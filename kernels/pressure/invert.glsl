// Stores the inverse of a level's diagonal.
#include "pressure/matrix.glsl"

OUTPUT(vec4, inverses);

FUNC void run(int element) {
    ivec3 quad = placeIn(quadsOf(cells), element);
    store(inverses, element, invertDiagonal(quad, rowsAt(quad)));
}
