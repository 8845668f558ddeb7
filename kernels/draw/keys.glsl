// Each point's cell: the lowest of the eight whose centres are around it. What is to be skipped sorts last.
#include "draw/box.glsl"
#include "draw/placed.glsl"

OUTPUT(int, keys);

FUNC void run(int element) {
    fvec4 point = load(points, element);
    store(keys, element, isAmongCells(point) ? indexOf(ivec3(floor(placeOf(point)))) : cells.x * cells.y * cells.z);
}
