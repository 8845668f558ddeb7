// Interpolates at points, which may lie on a wall, from the samples that each point sees. Needs segment.glsl,
// quantities.glsl, isStaggered, and a function valueAt(node, quantity, component) that gives a value and its weight.

INPUT(vec4, probes); // w: the quantity
OUTPUT(vec4, samples);

FUNC bool sees(vec3 point, vec3 other) {
    bool isSeen = true;
    for (int wall = faceCount; wall < wallCount && isSeen; ++wall) {
        isSeen = planeOfWall(wall, point).w >= wallReach || hitOnWall(wall, point, other, touching()) == missed;
    }
    return isSeen;
}

FUNC real interpolate(vec3 point, int quantity, int component) {
    real shift = real(isStaggered && quantity == velocityQuantity ? 0.5 : 0.0);
    vec3 origin = centerOf(ivec3(0)) - shift * pitch * vec3(unit(component));
    vec3 at = (point - origin) / pitch;
    vec2 sum = vec2(real(0));
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 node = ivec3(floor(at)) + cornerOf(corner);
        real weight = cornerWeight(at, node);
        if (weight > real(0) && sees(point, origin + pitch * vec3(node))) {
            vec2 value = valueAt(node, quantity, component);
            sum += weight * value.y * vec2(value.x, real(1));
        }
    }
    return sum.x / max(sum.y, real(1e-20));
}

// w is 0 if a solid covers the point, and otherwise 1.
FUNC vec4 liftedOffSolids(vec3 point) {
    bool isCovered = false;
    for (int wall = faceCount; wall < wallCount; ++wall) {
        vec4 plane = planeOfWall(wall, point);
        isCovered = isCovered || plane.w < -pitch.x;
        point += vec3(plane) * max(real(0.1) * pitch.x - plane.w, real(0));
    }
    return vec4(point, real(isCovered ? 0 : 1));
}

// The velocity, or a number in x.
FUNC vec3 readingAt(vec3 point, int quantity) {
    vec3 value = vec3(real(0));
    for (int component = 0; component < (quantity == velocityQuantity ? 3 : 1); ++component) {
        if (countAlong(cells, component) > 1) {
            value += vec3(unit(component)) * interpolate(point, quantity, component);
        }
    }
    return value;
}
