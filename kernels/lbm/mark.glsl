// Writes masks.glsl's bits. An element is a word.
#include "lbm/lattice.glsl"
#include "common/solids.glsl"
#include "lbm/links.glsl"

OUTPUT(ivec4, nextMasks);
OUTPUT(int, counts);

FUNC void run(int element) {
    real reach = real(1.75) * pitch.x; // the longest link, and the error of a mesh's field
    int first = 32 * element;
    int count = min(32, cells.x * cells.y * cells.z - first);
    ivec4 bits = ivec4(0, 0, 0, 0);
    for (int wall = faceCount; wall < wallCount; ++wall) {
        for (int bit = 0; bit < count;) {
            ivec3 cell = cellAt(first + bit);
            real gap = planeOfWall(wall, centerOf(inWhole(cell) - ivec3(0, 0, unheld.x))).w;
            bits.x |= (abs(gap) < reach ? 1 : 0) << bit;
            bits.y |= (gap < real(0) ? 1 : 0) << bit;
            bit += int(clamp((gap - reach) / pitch.x, real(1), real(cells.x - cell.x)));
        }
    }
    store(nextMasks, element, bits);
    store(counts, element, bitsIn(bits.x));
}
