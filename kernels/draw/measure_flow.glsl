// Each cell's speed, and the root of the Q of Hunt, Wray and Moin (1988), in 1/s, where turning outweighs strain.
#include "draw/box.glsl"
#include "draw/flow.glsl"

OUTPUT(float, speeds);
OUTPUT(float, vortices);

FUNC vec3 slopeAlong(ivec3 cell, ivec3 axis) {
    return (velocityIn(cell + axis) - velocityIn(cell - axis)) / (real(2) * dot(pitch, vec3(axis)));
}

FUNC void run(int element) {
    ivec3 cell = placeIn(cells, element);
    vec3 x = slopeAlong(cell, ivec3(1, 0, 0));
    vec3 y = slopeAlong(cell, ivec3(0, 1, 0));
    vec3 z = slopeAlong(cell, ivec3(0, 0, 1));
    real q = real(-0.5) * (x.x * x.x + y.y * y.y + z.z * z.z) - x.y * y.x - x.z * z.x - y.z * z.y;
    store(speeds, element, float(length(velocityIn(cell))));
    store(vortices, element, float(sqrt(max(q, real(0)))));
}
