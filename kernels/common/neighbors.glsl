// Finds the sorted particles near a place.
#include "common/columns.glsl"
#include "common/key_search.glsl"

PARAM(int, indexShift);
INPUT(int, keyIndex);

FUNC ivec2 slotsAround(int key) {
    return ivec2(load(keyIndex, key >> indexShift), load(keyIndex, (key >> indexShift) + 1));
}

// The slots [x, y) whose keys are in [firstKey, endKey).
FUNC ivec2 slotsOfKeys(int firstKey, int endKey) {
    ivec2 first = slotsAround(firstKey);
    ivec2 end = slotsAround(endKey);
    while (first.x < first.y || end.x < end.y) {
        first = narrowSearch(firstKey, first);
        end = narrowSearch(endKey, end);
    }
    return ivec2(first.x, end.x);
}

// The slots [x, y) of column (y, z) that hold every particle of it within `radius` of the box from `low` to `high`.
FUNC ivec2 runNear(vec3 low, vec3 high, real radius, int y, int z) {
    vec3 corner = vec3(real(0), real(y), real(z));
    vec3 apart = max(max(corner - gridPoint(high), gridPoint(low) - corner - real(1)), real(0)) / cellsPerMetre.y;
    real squaredSpan = radius * radius - apart.y * apart.y - apart.z * apart.z;
    if (squaredSpan <= real(0)) {
        return ivec2(0);
    }
    real span = sqrt(squaredSpan);
    return slotsOfKeys(keyOf(ivec3(cellOf(low - span).x, y, z)), keyOf(ivec3(cellOf(high + span).x, y, z)) + 1);
}

// The block of columns within `radius` of a box: its first y and z, its width, and how many it holds.
FUNC ivec4 columnsNear(vec3 low, vec3 high, real radius) {
    ivec3 first = cellOf(low - radius);
    ivec3 size = cellOf(high + radius) - first + 1;
    return ivec4(first.y, first.z, size.y, size.y * size.z);
}

FUNC ivec2 runInBlock(vec3 low, vec3 high, real radius, ivec4 block, int column) {
    return runNear(low, high, radius, block.x + column % block.z, block.y + column / block.z);
}
