// What each pixel sees of the liquid, for shaders/draw/water.frag. In x is the way to the surface, in metres and
// negative for none; in y the length of the ray in liquid; in z and w the normal, to 10 bits a component, and foam
// to 8.
#include "draw/surface.glsl"
#include "draw/rays.glsl"

PARAM(real, pitch);
PARAM(real, perSpeed);
INPUT(float, speeds);
OUTPUT(fvec4, sights);

// Water is white where it is fast, and has air in it or behind it.
FUNC real foamAt(vec3 point, vec3 normal) {
    vec3 below = point - real(0.7) * normal;
    ivec3 first = ivec3(floor(below));
    vec2 sum = vec2(real(0), real(1e-6));
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 cell = first + cornerOf(corner);
        sum += cornerWeight(below, cell) * valueIn(cell) * vec2(real(load(speeds, indexOf(cell))), real(1));
    }
    real air = real(1) - max(valueAt(point - real(1.5) * normal), valueAt(point - real(3) * normal));
    return smoothstep(real(0.15), real(0.6), perSpeed * sum.x / sum.y) * smoothstep(real(0.1), real(0.7), air);
}

FUNC void run(int element) {
    vec3 ray = rayOf(element);
    Crossing crossing = crossingOf(eye, ray);
    vec4 sight = vec4(real(-1), vec3(real(0)));
    if (crossing.first >= real(0)) {
        vec3 point = eye + crossing.first * ray;
        vec3 normal = normalAt(point);
        vec3 codes = floor(real(511) * normal + real(511.5));
        sight = vec4(pitch * crossing.first, pitch * crossing.wet, codes.x + real(1024) * codes.y,
                     codes.z + real(1024) * floor(real(255) * foamAt(point, normal)));
    }
    store(sights, element, fvec4(sight));
}
