#include "sim/geometry/shape.hpp"

#include <numbers>

namespace spindrift {

Bounds boundsOf(const Shape& shape) {
    Bounds bounds;
    for (int axis = 0; axis < 3; ++axis) {
        glm::dvec3 direction(0);
        direction[axis] = 1;
        bounds.low[axis] = -Geometry::reachAlong(shape, glm::dvec3(0), -direction);
        bounds.high[axis] = Geometry::reachAlong(shape, glm::dvec3(0), direction);
    }
    return bounds;
}

double volumeOf(const Shape& shape, bool flat) {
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

std::optional<glm::dvec2> verticalCrossing(const Shape& shape, glm::dvec3 through, double depth) {
    constexpr int iterations = 80;
    const auto excess = [&](double z) { return signedDistance(shape, {through.x, through.y, z}) + depth; };
    const Bounds bounds = boundsOf(shape);

    // The distance to a convex shape is convex along a line, so a ternary search finds the deepest point.
    double low = bounds.low.z;
    double high = bounds.high.z;
    for (int iteration = 0; iteration < iterations; ++iteration) {
        const double third = (high - low) / 3;
        if (excess(low + third) < excess(high - third)) {
            high -= third;
        } else {
            low += third;
        }
    }
    if (excess(low) >= 0) {
        return std::nullopt;
    }
    const auto surfaceToward = [&](double outside) {
        double inside = low;
        for (int iteration = 0; iteration < iterations; ++iteration) {
            const double middle = 0.5 * (inside + outside);
            (excess(middle) < 0 ? inside : outside) = middle;
        }
        return outside;
    };
    return glm::dvec2(surfaceToward(bounds.low.z), surfaceToward(bounds.high.z));
}

} // namespace spindrift
