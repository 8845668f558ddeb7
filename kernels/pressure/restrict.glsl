// Sums what a level has left unsolved into the next. An element is a coarse quad.
#include "pressure/quads.glsl"

INPUT(vec4, leftovers);
OUTPUT(vec4, sources);

FUNC void run(int element) {
    ivec3 first = 2 * placeIn(quadsOf((cells + 1) / 2), element);
    vec4 sum = vec4(real(0));
    for (int part = 0; part < 8; ++part) {
        ivec3 quad = first + ivec3(part & 1, (part >> 1) & 1, part >> 2);
        ivec3 within = min(quad, quadsOf(cells) - 1);
        sum += merged(load(leftovers, quadIndex(within)), part & 1) * real(quad == within ? 1 : 0);
    }
    store(sources, element, sum);
}
