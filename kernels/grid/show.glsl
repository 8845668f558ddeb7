// Writes the field that the renderer draws. An element is a cell.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "grid/between.glsl"
#include "grid/scalars.glsl"

PARAM(int, quantity);
OUTPUT(float, values);

FUNC void run(int element) {
    isInner = false;
    ivec3 cell = placeIn(cells, element);
    real value = quantity == smokeQuantity ? scalarsIn(cell).x : scalarsIn(cell).y;
    if (quantity == velocityQuantity || quantity == vorticityQuantity) {
        value = length(quantity == velocityQuantity ? velocityIn(cell) : vorticityIn(cell));
    }
    int cut = cutAt(cell);
    bool isSolid = cut != 0 && planeOfWall(wallOf(cut), centerOf(cell)).w < real(0);
    store(values, element, float(isSolid ? real(-1e-20) : max(value, real(0))));
}
