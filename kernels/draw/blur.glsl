// A binomial filter of five cells along one axis.
#include "draw/box.glsl"
#include "draw/field.glsl"

PARAM(ivec3, along);
OUTPUT(float, blurred);

FUNC void run(int element) {
    ivec3 cell = placeIn(cells, element);
    real near = valueIn(cell - along) + valueIn(cell + along);
    real far = valueIn(cell - 2 * along) + valueIn(cell + 2 * along);
    store(blurred, element, float((real(6) * valueIn(cell) + real(4) * near + far) / real(16)));
}
