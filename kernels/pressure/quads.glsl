// A field of numbers on cells. An element is a quad: four cells along x, which are loaded at once. Rows are padded to
// whole quads, with zeros.
#include "common/indices.glsl"

PARAM(ivec3, cells);

PURE ivec3 quadsOf(ivec3 size) {
    return ivec3((size.x + 3) / 4, size.y, size.z);
}

FUNC int quadIndex(ivec3 quad) {
    return indexIn(quadsOf(cells), quad);
}

FUNC int quadHolding(ivec3 cell) {
    return quadIndex(ivec3(cell.x >> 2, cell.y, cell.z));
}

// One in a lane, and zero in the others.
PURE vec4 laneMask(int lane) {
    return vec4(equal(ivec4(lane), ivec4(0, 1, 2, 3)));
}

PURE real laneOf(vec4 quad, int lane) {
    vec2 pair = lane < 2 ? vec2(quad.x, quad.y) : vec2(quad.z, quad.w);
    return (lane & 1) == 0 ? pair.x : pair.y;
}

// A quad's cells, summed in pairs, in the first or second half of a quad that is twice as coarse.
PURE vec4 merged(vec4 quad, int side) {
    vec2 pairs = vec2(quad.x + quad.y, quad.z + quad.w);
    return side == 0 ? vec4(pairs, real(0), real(0)) : vec4(real(0), real(0), pairs);
}
