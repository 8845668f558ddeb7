#include "sim/geometry/section.hpp"

#include <numbers>

namespace spindrift {

Section::Section(const Shape& shape, glm::dvec3 direction, bool flat)
    : shape_(shape), direction_(direction), flat_(flat) {
    const Bounds bounds = boundsOf(shape, flat);
    const Shape convex = shape.mesh ? makeBox(bounds.low, bounds.high) : shape;
    const glm::dvec3 first =
        normalize(cross(direction, flat || std::abs(direction.y) < 0.8 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0)));
    const glm::dvec3 second = cross(first, direction);
    edges_ = {2 * Geometry::reachAlong(convex, bounds.center(), first) * first,
              (flat ? 1 : 2 * Geometry::reachAlong(convex, bounds.center(), second)) * second};
    corner_ = bounds.center() - 0.5 * (edges_[0] + edges_[1]);
}

double Section::area() const {
    const double rectangle = length(edges_[0]) * length(edges_[1]);
    const glm::dvec3 size = shape_.b - shape_.a;
    const double disc = std::numbers::pi * shape_.radius * shape_.radius;
    if (flat_) {
        return rectangle;
    }
    if (shape_.kind == Geometry::boxKind) {
        return dot(abs(direction_), glm::dvec3(size.y * size.z, size.z * size.x, size.x * size.y));
    }
    if (shape_.kind == Geometry::cylinderKind) {
        return disc * std::abs(dot(normalize(size), direction_)) + 2 * shape_.radius * length(cross(size, direction_));
    }
    if (shape_.kind == Geometry::sphereKind) {
        return disc;
    }
    constexpr int side = 256;
    int covered = 0;
    for (int sample = 0; sample < side * side; ++sample) {
        covered += covers((glm::dvec2(glm::ivec2(sample % side, sample / side)) + 0.5) / double{side}) ? 1 : 0;
    }
    return rectangle * covered / (side * side);
}

} // namespace spindrift
