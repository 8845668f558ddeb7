#include "sim/geometry/shape.hpp"

#include <numbers>

namespace spindrift {
namespace {

constexpr int iterations = 80;

glm::dvec3 beforeMotion(const Shape& shape, glm::dvec3 point) {
    return shape.pose ? conjugate(shape.pose->rotation) * (point - shape.pose->shift) : point;
}

/// The distance to a convex shape is convex along a line, so a ternary search finds the deepest point.
glm::dvec3 deepestBetween(const Shape& shape, glm::dvec3 low, glm::dvec3 high) {
    for (int iteration = 0; iteration < iterations; ++iteration) {
        const glm::dvec3 third = (high - low) / 3.0;
        if (signedDistance(shape, low + third) < signedDistance(shape, high - third)) {
            high -= third;
        } else {
            low += third;
        }
    }
    return low;
}

} // namespace

glm::dvec4 nearestPlane(const Shape& shape, glm::dvec3 point) {
    point = beforeMotion(shape, point);
    const glm::dvec4 plane = shape.mesh ? shape.mesh->nearestPlane(point) : Geometry::nearestPlane(shape, point);
    return shape.pose ? glm::dvec4(shape.pose->rotation * glm::dvec3(plane), plane.w) : plane;
}

bool holds(const Shape& shape, glm::dvec3 point) {
    return shape.mesh ? shape.mesh->contains(beforeMotion(shape, point)) : signedDistance(shape, point) < 0;
}

bool parts(const Shape& shape, glm::dvec3 from, glm::dvec3 to) {
    if (shape.mesh) {
        return shape.mesh->blocks(beforeMotion(shape, from), beforeMotion(shape, to));
    }
    const glm::dvec4 plane = nearestPlane(shape, from);
    return dot(glm::dvec3(plane), to - from) + plane.w <= 0;
}

bool isPierced(const Shape& shape, glm::dvec3 through, glm::dvec3 direction) {
    const Bounds bounds = boundsOf(shape);
    const double reach = distance(through, bounds.center()) + length(bounds.size());
    const glm::dvec3 from = through - reach * direction;
    const glm::dvec3 to = through + reach * direction;
    return shape.mesh ? shape.mesh->blocks(from, to)
                      : signedDistance(shape, deepestBetween(shape, from, to)) < 1e-10 * reach;
}

Bounds boundsOf(const Shape& shape) {
    const Geometry::Shape convex = shape.mesh ? makeBox(shape.mesh->bounds().low, shape.mesh->bounds().high) : shape;
    const glm::dvec3 origin = beforeMotion(shape, glm::dvec3(0));
    Bounds bounds;
    for (int axis = 0; axis < 3; ++axis) {
        glm::dvec3 direction(0);
        direction[axis] = 1;
        direction = shape.pose ? conjugate(shape.pose->rotation) * direction : direction;
        bounds.low[axis] = -Geometry::reachAlong(convex, origin, -direction);
        bounds.high[axis] = Geometry::reachAlong(convex, origin, direction);
    }
    return bounds;
}

Bounds boundsOf(const Shape& shape, bool flat) {
    const glm::dvec3 kept(1, flat ? 0 : 1, 1);
    const Bounds bounds = boundsOf(shape);
    return {bounds.low * kept, bounds.high * kept};
}

double volumeOf(const Shape& shape, bool flat) {
    if (shape.mesh) {
        return shape.mesh->volume();
    }
    const glm::dvec3 size = shape.b - shape.a;
    const double disc = std::numbers::pi * shape.radius * shape.radius;
    if (shape.kind == Geometry::boxKind) {
        return size.x * size.z * (flat ? 1 : size.y);
    }
    if (shape.kind == Geometry::sphereKind) {
        return flat ? disc : disc * shape.radius * 4 / 3;
    }
    return length(size) * (flat ? 2 * shape.radius : disc);
}

std::vector<glm::dvec2> verticalCrossings(const Shape& shape, glm::dvec3 through, double depth) {
    if (shape.mesh) {
        return shape.mesh->verticalCrossings(through);
    }
    const auto excess = [&](double z) { return signedDistance(shape, {through.x, through.y, z}) + depth; };
    const Bounds bounds = boundsOf(shape);
    const double deepest =
        deepestBetween(shape, {through.x, through.y, bounds.low.z}, {through.x, through.y, bounds.high.z}).z;
    if (excess(deepest) >= 0) {
        return {};
    }
    const auto surfaceToward = [&](double outside) {
        double inside = deepest;
        for (int iteration = 0; iteration < iterations; ++iteration) {
            const double middle = 0.5 * (inside + outside);
            (excess(middle) < 0 ? inside : outside) = middle;
        }
        return outside;
    };
    return {{surfaceToward(bounds.low.z), surfaceToward(bounds.high.z)}};
}

} // namespace spindrift
