// The pressure's matrix among solids. An element is a quad.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "grid/rows.glsl"

// The weights of a cell's lower faces, and its anchor.
FUNC vec4 rowOf(ivec3 cell) {
    vec4 row = vec4(real(0));
    real open = real(0);
    bool isSwept = false;
    for (int face = 0; face < 6; ++face) {
        int axis = face / 2;
        ivec3 node = cell + (face & 1) * unit(axis);
        int cut = cutAt(node);
        real weight = along(innerWeight, axis) * (real(1) - closureOf(cut, axis));
        int border = borderOf(node, axis);
        row += vec4(vec3(unit(axis)) * ((face & 1) == 0 && border == periodicKind ? weight : real(0)),
                    border == openKind ? real(2) * weight : real(0));
        open += border >= openKind ? weight : real(0);
        isSwept = isSwept || (closureOf(cut, axis) > real(0) && bodyOf(wallOf(cut)) >= 0);
    }
    return vec4(vec3(row), row.w + (isSwept && open > real(0) ? give : real(0)));
}

#include "grid/store_rows.glsl"

FUNC void run(int element) {
    storeRows(element);
}
