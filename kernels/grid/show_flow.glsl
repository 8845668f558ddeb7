// Writes the velocity and the pressure at the cells' centres, or else the scalars. An element is a cell.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "grid/between.glsl"
#include "grid/pressures.glsl"
#include "grid/scalars.glsl"

PARAM(int, showsScalars);
PARAM(real, density);
PARAM(real, meanPressure);
OUTPUT(fvec4, values);

FUNC void run(int element) {
    isInner = false;
    ivec3 cell = placeIn(cells, element);
    store(values, element,
          fvec4(showsScalars != 0 ? vec4(scalarsIn(cell), real(0), real(0))
                                  : vec4(velocityIn(cell), density * (pressureAt(cell) - meanPressure))));
}
