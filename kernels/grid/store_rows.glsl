// Needs rows.glsl, and a function rowOf(cell) that gives the weights of a cell's lower faces and its anchor.

FUNC void storeRows(int element) {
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
