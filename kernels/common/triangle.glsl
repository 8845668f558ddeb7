PURE vec3 nearestOnSegment(vec3 a, vec3 b, vec3 point) {
    return a + (b - a) * saturate(dot(point - a, b - a) / max(dot(b - a, b - a), real(1e-30)));
}

PURE vec3 nearerOf(vec3 first, vec3 second, vec3 point) {
    return dot(first - point, first - point) <= dot(second - point, second - point) ? first : second;
}

PURE vec3 nearestOnTriangle(vec3 a, vec3 b, vec3 c, vec3 point) {
    vec3 normal = cross(b - a, c - a);
    if (dot(cross(b - a, point - a), normal) > real(0) && dot(cross(c - b, point - b), normal) > real(0) &&
        dot(cross(a - c, point - c), normal) > real(0)) {
        return point - normal * (dot(point - a, normal) / dot(normal, normal));
    }
    return nearerOf(nearerOf(nearestOnSegment(a, b, point), nearestOnSegment(b, c, point), point),
                    nearestOnSegment(c, a, point), point);
}
