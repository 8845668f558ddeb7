// The matrix of the next level, whose cells merge eight of these: half of the Galerkin product, as the distance
// between cells has doubled (Braess 1995). An element is a coarse quad.
#include "pressure/matrix.glsl"

OUTPUT(vec4, coarseX);
OUTPUT(vec4, coarseY);
OUTPUT(vec4, coarseZ);
OUTPUT(vec4, coarseAnchors);

FUNC void run(int element) {
    ivec3 coarseCells = (cells + 1) / 2;
    ivec3 first = 2 * placeIn(quadsOf(coarseCells), element);
    vec4 x = vec4(real(0));
    vec4 y = x;
    vec4 z = x;
    vec4 anchor = x;
    for (int part = 0; part < 8; ++part) {
        ivec3 offset = ivec3(part & 1, (part >> 1) & 1, part >> 2);
        if (all(lessThan(first + offset, quadsOf(cells)))) {
            Rows rows = rowsAt(first + offset);
            vec4 share = real(0.5) * presentIn(first + offset);
            x += merged(share * rows.weights.left * vec4(1, 0, 1, 0), offset.x);
            y += merged(share * rows.weights.front * real(1 - offset.y), offset.x);
            z += merged(share * rows.weights.below * real(1 - offset.z), offset.x);
            anchor += merged(share * rows.anchor, offset.x);
        }
    }
    // A periodic face of a single cell joins it to itself.
    store(coarseX, element, coarseCells.x > 1 ? x : vec4(real(0)));
    store(coarseY, element, coarseCells.y > 1 ? y : vec4(real(0)));
    store(coarseZ, element, coarseCells.z > 1 ? z : vec4(real(0)));
    store(coarseAnchors, element, anchor);
}
