// Looks through a field, or at a slice of it. A pixel holds the value's share of the range in red and the light in
// green, both times the opacity in alpha. The field is negative in a solid.
#include "draw/box.glsl"
#include "draw/field.glsl"
#include "draw/rays.glsl"

PARAM(vec4, slice); // its plane, or zero
PARAM(real, perValue);
PARAM(real, extinction); // in a cell at the top of the range
IMAGE(pixels);

FUNC real nearestTo(vec3 point) {
    return valueIn(ivec3(point + real(0.5)));
}

FUNC real shareAt(vec3 point) {
    return saturate(perValue * valueAt(point));
}

// What is left of a lamp's light, from above and to one side. Each look toward it stands for twice the way of the last.
FUNC real lightAt(vec3 point) {
    vec3 lamp = vec3(real(-0.4), real(-0.3), real(0.87));
    real depth = real(0);
    real way = real(0.15);
    for (int look = 0; look < 4; ++look) {
        vec3 at = point + way / extinction * lamp;
        depth += at == clamp(at, vec3(real(-0.5)), vec3(cells)) ? way * shareAt(at) : real(0);
        way *= real(2.2);
    }
    return real(0.12) + real(0.88) * exp(real(-1.6) * depth);
}

// The value, the light and the opacity along a stretch of a ray.
FUNC vec3 lookThrough(vec3 ray, vec2 stretch) {
    vec3 sum = vec3(real(0));
    for (int taken = 0; stretch.x + real(taken) + real(0.5) < stretch.y && sum.z < real(0.995); ++taken) {
        vec3 point = eye + (stretch.x + real(taken) + real(0.5)) * ray;
        if (nearestTo(point) < real(0)) {
            break;
        }
        real share = shareAt(point);
        if (share > real(1e-3)) {
            sum += (real(1) - sum.z) * (real(1) - exp(-extinction * share)) * vec3(share, lightAt(point), real(1));
        }
    }
    return sum;
}

FUNC vec3 lookAtSlice(vec3 ray, vec2 stretch) {
    real end = (slice.w - dot(vec3(slice), eye)) / dot(vec3(slice), ray);
    bool isSeen = end > stretch.x && end < stretch.y;
    for (int taken = 0; isSeen && cells.y > 1 && end - real(taken) > stretch.x; ++taken) {
        isSeen = nearestTo(eye + (end - real(taken)) * ray) >= real(0);
    }
    return isSeen ? vec3(shareAt(eye + end * ray), real(1), real(1)) : vec3(real(0));
}

FUNC void run(int element) {
    vec3 ray = rayOf(element);
    vec2 stretch = stretchOf(eye, ray);
    vec3 seen = slice == vec4(real(0)) ? lookThrough(ray, stretch) : lookAtSlice(ray, stretch);
    ivec3 bytes = ivec3(real(255) * seen + real(0.5));
    store(pixels, element, bytes.x | (bytes.y << 8) | (bytes.z << 24));
}
