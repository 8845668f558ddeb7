// Shapes on the host. The formulas of boxes, spheres and cylinders are the kernels', in double precision.
#pragma once

#include "kernels/common/kernels.hpp"
#include "sim/geometry/mesh.hpp"
#include "sim/geometry/motion.hpp"

#include <optional>

namespace spindrift {

using Geometry = kernels::Shapes<double>;

/// The cell with that number, where x runs fastest.
inline glm::ivec3 placeIn(glm::ivec3 size, int index) {
    return kernels::Indices<double>::placeIn(size, index);
}

struct Shape : Geometry::Shape {
    std::shared_ptr<const Mesh> mesh{};
    std::optional<Pose> pose{}; ///< where a motion has put it at time 0

    /// Whether its faces are those of the box from a to b.
    [[nodiscard]] bool isUprightBox() const { return kind == Geometry::boxKind && !pose; }
};

inline Shape makeBox(glm::dvec3 low, glm::dvec3 high) {
    return {{Geometry::boxKind, low, high, 0}};
}

inline Shape makeSphere(glm::dvec3 center, double radius) {
    return {{Geometry::sphereKind, center, center, radius}};
}

inline Shape makeCylinder(glm::dvec3 from, glm::dvec3 to, double radius) {
    return {{Geometry::cylinderKind, from, to, radius}};
}

inline Shape makeMesh(Triangles triangles, Inside inside) {
    return {{Geometry::meshKind, {}, {}, 0}, std::make_shared<Mesh>(std::move(triangles), inside)};
}

/// The unit normal out of the shape at its point nearest to another, and the signed distance to that.
glm::dvec4 nearestPlane(const Shape& shape, glm::dvec3 point);

/// Negative inside.
inline double signedDistance(const Shape& shape, glm::dvec3 point) {
    return nearestPlane(shape, point).w;
}

bool holds(const Shape& shape, glm::dvec3 point);

/// Whether it stands between two points that are near each other. The first is outside it.
bool parts(const Shape& shape, glm::dvec3 from, glm::dvec3 to);

/// Whether the line through a point along a unit direction meets an unmoved shape.
bool isPierced(const Shape& shape, glm::dvec3 through, glm::dvec3 direction);

Bounds boundsOf(const Shape& shape);

/// The same in a scene, where a flat one has no depth.
Bounds boundsOf(const Shape& shape, bool flat);

/// In a flat scene, the area in the x-z plane.
double volumeOf(const Shape& shape, bool flat);

/// The stretches of height in which a vertical line lies inside an unmoved shape: in a convex one, deeper than `depth`.
std::vector<glm::dvec2> verticalCrossings(const Shape& shape, glm::dvec3 through, double depth);

} // namespace spindrift
