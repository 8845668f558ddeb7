// Interpolates at points, which may lie on a wall, from the samples that each point sees.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "common/segment.glsl"
#include "grid/between.glsl"
#include "grid/pressures.glsl"
#include "grid/scalars.glsl"

INPUT(vec4, probes); // w: the quantity
OUTPUT(vec4, samples);

FUNC bool sees(vec3 point, vec3 other) {
    bool isSeen = true;
    for (int wall = faceCount; wall < wallCount && isSeen; ++wall) {
        isSeen = planeOfWall(wall, point).w >= wallReach || hitOnWall(wall, point, other, touching()) == missed;
    }
    return isSeen;
}

FUNC real valueAt(ivec3 node, int quantity, int component) {
    if (quantity == velocityQuantity) {
        return speedAt(fitted(node, min(cells + unit(component), nodes)), component);
    }
    real scalar = quantity == smokeQuantity ? scalarsIn(node).x : scalarsIn(node).y;
    return quantity == pressureQuantity ? pressureAt(node) : scalar;
}

FUNC real interpolate(vec3 point, int quantity, int component) {
    vec3 origin = quantity == velocityQuantity ? faceOf(ivec3(0), component) : centerOf(ivec3(0));
    vec3 at = (point - origin) / pitch;
    vec2 sum = vec2(real(0));
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 node = ivec3(floor(at)) + ivec3(corner & 1, (corner >> 1) & 1, corner >> 2);
        vec3 shares = real(1) - abs(at - vec3(node));
        real weight = shares.x * shares.y * shares.z;
        if (weight > real(0) && sees(point, origin + pitch * vec3(node))) {
            sum += weight * vec2(valueAt(node, quantity, component), real(1));
        }
    }
    return sum.x / max(sum.y, real(1e-20));
}

FUNC void run(int index) {
    isInner = false;
    vec3 point = vec3(load(probes, index));
    int quantity = int(load(probes, index).w);
    bool isCovered = false;
    for (int wall = faceCount; wall < wallCount; ++wall) {
        vec4 plane = planeOfWall(wall, point);
        isCovered = isCovered || plane.w < -pitch.x;
        point += vec3(plane) * max(real(0.1) * pitch.x - plane.w, real(0));
    }
    vec3 value = vec3(real(0));
    for (int component = 0; component < (quantity == velocityQuantity ? 3 : 1) && !isCovered; ++component) {
        if (countAlong(cells, component) > 1) {
            value += vec3(unit(component)) * interpolate(point, quantity, component);
        }
    }
    store(samples, index, vec4(value, real(isCovered ? 0 : 1)));
}
