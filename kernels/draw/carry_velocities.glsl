// Gives each vertex of a surface the mean velocity of the particles around it. An element is a vertex.
#include "draw/box.glsl"
#include "draw/placed.glsl"

INPUT(int, starts); // of each key among the sorted particles
INPUT(int, order);
INPUT(fvec4, sorted);
INPUT(fvec4, motions);
OUTPUT(fvec4, velocities);

FUNC void run(int element) {
    vec3 place = placeOf(load(points, element));
    ivec3 low = max(ivec3(floor(place)) - 2, ivec3(0));
    ivec3 high = min(ivec3(floor(place)) + 2, cells - 1);
    vec4 sum = vec4(real(0));
    for (int row = 0; row < 25; ++row) {
        ivec3 first = low + ivec3(0, row % 5, row / 5);
        int end = all(lessThanEqual(first, high)) ? load(starts, indexOf(ivec3(high.x, first.y, first.z)) + 1) : 0;
        for (int slot = load(starts, indexOf(first)); slot < end; ++slot) {
            vec3 offset = vec3(load(sorted, slot)) - place;
            int particle = load(order, slot);
            sum += exp(-dot(offset, offset)) * vec4(vec3(load(motions, particle)), real(1));
        }
    }
    store(velocities, element, fvec4(sum / max(sum.w, real(1e-30))));
}
