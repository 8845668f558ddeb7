// The flow as outputs see it: now, or its mean over time.
#include "grid/quantities.glsl"
#include "lbm/read.glsl"
#include "lbm/ghosts.glsl"
#include "lbm/masks.glsl"

PARAM(int, averaged);
INPUT(vec4, means);

FUNC vec4 flowAt(ivec3 cell) {
    return averaged != 0 ? load(means, indexIn(cells, fitted(cell, cells))) : flowOf(momentsAt(cell));
}
