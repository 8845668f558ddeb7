// Convex shapes. A surface point is reported as a plane: vec4(unit normal out of the shape, signed distance to it).

CONSTANT int boxKind = 0;       // from a to b; it may have no thickness
CONSTANT int sphereKind = 1;    // around a
CONSTANT int cylinderKind = 2;  // from a to b
CONSTANT int halfSpaceKind = 3; // behind the point a, with the unit normal b
CONSTANT int meshKind = 4;      // see mesh.glsl; it is not convex, and nothing here but thicknessOf() takes it

struct Shape {
    int kind;
    vec3 a;
    vec3 b;
    real radius;
};

PURE vec4 nearestOnBox(vec3 low, vec3 high, vec3 point) {
    vec3 outside = point - clamp(point, low, high);
    real squared = dot(outside, outside);
    if (squared > real(1e-30)) {
        real gap = sqrt(squared);
        return vec4(outside / gap, gap);
    }
    vec3 depth = max(low - point, point - high);
    vec3 side = real(2) * step(low - point, point - high) - real(1);
    if (depth.x >= depth.y && depth.x >= depth.z) {
        return vec4(side.x, real(0), real(0), depth.x);
    }
    return depth.y >= depth.z ? vec4(real(0), side.y, real(0), depth.y) : vec4(real(0), real(0), side.z, depth.z);
}

PURE vec4 nearestOnSphere(vec3 center, real radius, vec3 point) {
    real away = length(point - center);
    return vec4(away > real(0) ? (point - center) / away : vec3(real(0), real(0), real(1)), away - radius);
}

// In the half-plane through its axis, a cylinder is a rectangle.
PURE vec4 nearestOnCylinder(vec3 from, vec3 to, real radius, vec3 point) {
    real height = length(to - from);
    vec3 axis = (to - from) / height;
    real along = dot(point - from, axis);
    vec4 radial = nearestOnSphere(from + along * axis, real(0), point);
    vec4 section = nearestOnBox(vec3(-radius, real(0), real(-1e9)), vec3(radius, height, real(1e9)),
                                vec3(radial.w, along, real(0)));
    return vec4(section.x * vec3(radial) + section.y * axis, section.w);
}

// The tangent plane at the surface point nearest to `point`. The whole shape lies behind it.
PURE vec4 nearestPlane(Shape shape, vec3 point) {
    if (shape.kind == halfSpaceKind) {
        return vec4(shape.b, dot(point - shape.a, shape.b));
    }
    if (shape.kind == boxKind) {
        return nearestOnBox(shape.a, shape.b, point);
    }
    if (shape.kind == sphereKind) {
        return nearestOnSphere(shape.a, shape.radius, point);
    }
    return nearestOnCylinder(shape.a, shape.b, shape.radius, point);
}

// How far a bounded shape reaches from `point` along a unit direction: its support function.
PURE real reachAlong(Shape shape, vec3 point, vec3 direction) {
    vec3 a = (shape.a - point) * direction;
    vec3 b = (shape.b - point) * direction;
    if (shape.kind == boxKind) {
        return dot(max(a, b), vec3(real(1)));
    }
    if (shape.kind == sphereKind) {
        return a.x + a.y + a.z + shape.radius;
    }
    real rim = length(cross(direction, shape.b - shape.a)) / length(shape.b - shape.a);
    return max(a.x + a.y + a.z, b.x + b.y + b.z) + shape.radius * rim;
}

// A bounded shape's least width.
PURE real thicknessOf(Shape shape) {
    vec3 size = shape.b - shape.a;
    if (shape.kind == boxKind) {
        return min(size.x, min(size.y, size.z));
    }
    if (shape.kind == meshKind) {
        return shape.radius;
    }
    return shape.kind == sphereKind ? real(2) * shape.radius : min(length(size), real(2) * shape.radius);
}
