// Smoke and temperature at a moment within the last step. Needs between.glsl.
#include "grid/quantities.glsl"

PARAM(int, hasScalars);
INPUT(vec4, lastScalars);
INPUT(vec4, scalars);

FUNC vec2 scalarsIn(ivec3 cell) {
    int index = indexIn(nodes, fitted(cell, cells));
    return hasScalars != 0 ? vec2(mix(load(lastScalars, index), load(scalars, index), blend)) : vec2(real(0));
}
