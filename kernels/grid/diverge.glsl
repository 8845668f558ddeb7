// The source of the pressure's equation. An element is a quad.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"

PARAM(vec3, inflowScale);
INPUT(vec4, velocities);
OUTPUT(vec4, sources);

FUNC real fluxThrough(ivec3 node, int axis) {
    real speed = along(vec3(load(velocities, nodeIndex(node))), axis);
    int cut = cutAt(node);
    real closure = closureOf(cut, axis);
    return cut == 0 ? speed : (real(1) - closure) * speed + closure * wallSpeedAt(node, axis, cut);
}

FUNC real sourceOf(ivec3 cell) {
    if (cell.x >= cells.x) {
        return real(0);
    }
    return inflowScale.x * (fluxThrough(cell, 0) - fluxThrough(cell + unit(0), 0)) +
           inflowScale.y * (fluxThrough(cell, 1) - fluxThrough(cell + unit(1), 1)) +
           inflowScale.z * (fluxThrough(cell, 2) - fluxThrough(cell + unit(2), 2));
}

FUNC void run(int element) {
    ivec3 first = firstCellIn(element);
    store(
        sources, element,
        vec4(sourceOf(first), sourceOf(first + unit(0)), sourceOf(first + 2 * unit(0)), sourceOf(first + 3 * unit(0))));
}
