// Puts the points in order, in cells. One that is beyond the outer centres goes to them, as a mirror would make it.
#include "draw/box.glsl"
#include "draw/placed.glsl"

INPUT(int, order);
OUTPUT(fvec4, sorted);

FUNC void run(int element) {
    int slot = load(order, element);
    fvec4 point = load(points, slot);
    store(sorted, element, fvec4(vec4(clamp(placeOf(point), vec3(real(0)), vec3(cells - 1)), point.w)));
}
