// The pressure's matrix among solids. An element is a quad.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"

PARAM(vec3, innerWeight);
OUTPUT(vec4, weightsX);
OUTPUT(vec4, weightsY);
OUTPUT(vec4, weightsZ);
OUTPUT(vec4, anchors);

// The cells that a moving solid cuts give a little, or a pocket that it closes would have no solution.
CONSTANT real give = real(1e-4);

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

FUNC void run(int element) {
    ivec3 first = firstCellIn(element);
    vec4 x = vec4(real(0));
    vec4 y = x;
    vec4 z = x;
    vec4 anchor = x;
    for (int lane = 0; lane < 4 && first.x + lane < cells.x; ++lane) {
        vec4 row = rowOf(first + lane * unit(0));
        x += row.x * laneMask(lane);
        y += row.y * laneMask(lane);
        z += row.z * laneMask(lane);
        anchor += row.w * laneMask(lane);
    }
    store(weightsX, element, x);
    store(weightsY, element, y);
    store(weightsZ, element, z);
    store(anchors, element, anchor);
}
