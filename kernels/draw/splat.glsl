// Shares each point among the eight centres around it. An element is a cell.
#include "draw/box.glsl"

PARAM(real, weight); // of a point
PARAM(real, most);
INPUT(int, starts); // of each key among the sorted points
INPUT(fvec4, sorted);
OUTPUT(float, densities);
OUTPUT(float, means); // of the points' numbers

FUNC void run(int element) {
    ivec3 cell = placeIn(cells, element);
    vec2 sum = vec2(real(0));
    for (int row = 0; row < 4; ++row) {
        ivec3 last = cell - ivec3(0, row & 1, row >> 1);
        int end = last.y < 0 || last.z < 0 ? 0 : load(starts, indexOf(last) + 1);
        for (int slot = load(starts, indexOf(last - ivec3(1, 0, 0))); slot < end; ++slot) {
            vec4 point = vec4(load(sorted, slot));
            vec3 shares = max(real(1) - abs(vec3(point) - vec3(cell)), real(0));
            sum += shares.x * shares.y * shares.z * vec2(real(1), point.w);
        }
    }
    store(densities, element, float(min(weight * sum.x, most)));
    store(means, element, float(sum.y / max(sum.x, real(1e-20))));
}
