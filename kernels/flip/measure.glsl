// Each quad's term in the volume that lies under the surface and in no solid, in cells.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "flip/shares.glsl"

OUTPUT(real, terms);

FUNC real freeOfSolids(ivec3 cell) {
    real open = real(1);
    for (int wall = faceCount; wall < wallCount && cutAt(cell) != 0; ++wall) {
        Slab slab = slabOfWall(wall, centerOf(cell));
        vec2 sides = real(0.5) - (slab.plane.w + vec2(real(0), slab.thickness)) / pitch.x;
        open -= saturate(sides.x) - saturate(sides.y);
    }
    return max(open, real(0));
}

FUNC void run(int element) {
    ivec3 cell = firstCellIn(element);
    real term = real(0);
    for (int end = min(cell.x + 4, cells.x); cell.x < end; ++cell.x) {
        real fill = fillOf(cell);
        term += fill > real(0) ? fill * freeOfSolids(cell) : real(0);
    }
    store(terms, element, term);
}
