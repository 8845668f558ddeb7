// A box of cubic cells. Points are in cells, with the first one's centre at zero.
#include "common/indices.glsl"

PARAM(ivec3, cells);

FUNC int indexOf(ivec3 cell) {
    return indexIn(cells, clamp(cell, ivec3(0), cells - 1));
}

// Where a ray enters it and leaves it.
FUNC vec2 stretchOf(vec3 origin, vec3 ray) {
    vec3 pace = (real(2) * step(vec3(real(0)), ray) - real(1)) / max(abs(ray), real(1e-9));
    vec3 low = (real(-0.5) - origin) * pace;
    vec3 high = (vec3(cells) - real(0.5) - origin) * pace;
    vec3 entries = min(low, high);
    vec3 exits = max(low, high);
    return vec2(max(max(entries.x, entries.y), max(entries.z, real(0))), min(min(exits.x, exits.y), exits.z));
}
