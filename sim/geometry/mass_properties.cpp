#include "sim/geometry/mass_properties.hpp"

#include <algorithm>
#include <numbers>

namespace spindrift {

// From vertical columns, each of which is integrated exactly. Those through a mesh are staggered, so that they find
// its upright walls however thin those are.
MassProperties massPropertiesOf(const Shape& shape, bool flat) {
    const Bounds bounds = boundsOf(shape, flat);
    const int across = shape.mesh || flat ? 384 : 64;
    const int columns = shape.mesh && flat ? across * across : across;
    const int rows = flat ? 1 : columns;
    const glm::dvec2 pitch = glm::dvec2(bounds.size()) / glm::dvec2(columns, rows);
    double volume = 0;
    glm::dvec3 first(0);
    glm::dmat3 second(0);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const glm::dvec2 stagger = glm::dvec2(row, column) * (shape.mesh ? std::numbers::phi : 0);
            const glm::dvec2 at = glm::dvec2(bounds.low) + (glm::dvec2(column, row) + fract(0.5 + stagger)) * pitch;
            for (const glm::dvec2 stretch : verticalCrossings(shape, {at, 0}, 0)) {
                const glm::dvec3 size(pitch, stretch.y - stretch.x);
                const glm::dvec3 center = glm::dvec3(at, 0.5 * (stretch.x + stretch.y)) - bounds.center();
                const double part = size.x * (flat ? 1 : size.y) * size.z;
                volume += part;
                first += part * center;
                second += part * (outerProduct(center, center) +
                                  matrixCompMult(outerProduct(size, size), glm::dmat3(1.0 / 12)));
            }
        }
    }
    MassProperties properties{0, bounds.center()};
    if (volume > 0) {
        const glm::dvec3 offset = first / volume;
        const glm::dmat3 spread = second / volume - outerProduct(offset, offset);
        properties.volume = shape.mesh && shape.mesh->report().shells > 1 ? volume : volumeOf(shape, flat);
        properties.center += shape.mesh ? offset : glm::dvec3(0);
        properties.inertia = properties.volume * (glm::dmat3(spread[0].x + spread[1].y + spread[2].z) - spread);
    }
    properties.radius = shape.kind == Geometry::sphereKind
                            ? shape.radius
                            : length(max(bounds.high - properties.center, properties.center - bounds.low));
    return properties;
}

// The points of a grid on a slightly larger box, each taken to the nearest on the surface.
std::vector<glm::dvec3> contactPointsOf(const Shape& shape, bool flat) {
    const Bounds bounds = boundsOf(shape, flat);
    const glm::ivec3 half = flat ? glm::ivec3(16, 0, 16) : glm::ivec3(4);
    std::vector<glm::dvec3> points;
    for (glm::ivec3 at = -half; at.z <= half.z; ++at.z) {
        for (at.y = -half.y; at.y <= half.y; ++at.y) {
            for (at.x = -half.x; at.x <= half.x; ++at.x) {
                if (std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z)}) == half.x) {
                    const glm::dvec3 point =
                        bounds.center() + 0.55 * bounds.size() * glm::dvec3(at) / static_cast<double>(half.x);
                    const glm::dvec4 plane = nearestPlane(shape, point);
                    points.push_back(point - plane.w * glm::dvec3(plane));
                }
            }
        }
    }
    return points;
}

} // namespace spindrift
