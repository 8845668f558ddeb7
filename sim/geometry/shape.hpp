// Boxes, spheres and cylinders on the host. The formulas are the kernels', in double precision.
#pragma once

#include "kernels/common/kernels.hpp"

#include <optional>

namespace spindrift {

using Geometry = kernels::Shapes<double>;
using Shape = Geometry::Shape;

struct Bounds {
    glm::dvec3 low{};
    glm::dvec3 high{};

    [[nodiscard]] glm::dvec3 size() const { return high - low; }
    [[nodiscard]] glm::dvec3 center() const { return 0.5 * (low + high); }
    [[nodiscard]] Bounds grown(double margin) const { return {low - margin, high + margin}; }
    [[nodiscard]] Bounds clippedTo(const Bounds& other) const { return {max(low, other.low), min(high, other.high)}; }
    [[nodiscard]] bool contains(glm::dvec3 point) const { return touches({point, point}); }

    [[nodiscard]] bool touches(const Bounds& other) const {
        return all(lessThanEqual(low, other.high)) && all(lessThanEqual(other.low, high));
    }
};

inline Shape makeBox(glm::dvec3 low, glm::dvec3 high) {
    return {Geometry::boxKind, low, high, 0};
}

inline Shape makeSphere(glm::dvec3 center, double radius) {
    return {Geometry::sphereKind, center, center, radius};
}

inline Shape makeCylinder(glm::dvec3 from, glm::dvec3 to, double radius) {
    return {Geometry::cylinderKind, from, to, radius};
}

/// Negative inside.
inline double signedDistance(const Shape& shape, glm::dvec3 point) {
    return Geometry::nearestPlane(shape, point).w;
}

Bounds boundsOf(const Shape& shape);

/// In a flat scene, the area in the x-z plane.
double volumeOf(const Shape& shape, bool flat);

/// The heights between which a vertical line lies deeper than `depth` inside the shape.
std::optional<glm::dvec2> verticalCrossing(const Shape& shape, glm::dvec3 through, double depth);

} // namespace spindrift
