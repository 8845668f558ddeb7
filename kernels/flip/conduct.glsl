// The pressure's matrix within the liquid.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "common/clock.glsl"
#include "flip/shares.glsl"
#include "flip/gates.glsl"
#include "grid/rows.glsl"

// Liquid in a pocket that solids seal may have to shrink or swell, so every cell that they cut gives a little.
FUNC vec4 rowOf(ivec3 cell) {
    vec4 row = vec4(real(0));
    real share = shareIn(cell);
    real open = real(0);
    bool isCut = false;
    for (int face = 0; face < 6 && share > real(0.5); ++face) {
        int axis = face / 2;
        ivec3 node = cell + (face & 1) * unit(axis);
        real weight = along(innerWeight, axis) * opennessOf(node, axis);
        real beyond = shareIn(cell + (2 * (face & 1) - 1) * unit(axis));
        if (beyond <= real(0.5)) {
            row.w += weight / wayToSurface(share, beyond);
        } else if ((face & 1) == 0) {
            row += weight * laneMask(axis);
        }
        open += weight;
        isCut = isCut || closureOf(cutAt(node), axis) > real(0);
    }
    return vec4(vec3(row), row.w + (isCut && open > real(0) ? give : real(0)));
}
#include "grid/store_rows.glsl"

FUNC void run(int element) {
    storeRows(element);
}
