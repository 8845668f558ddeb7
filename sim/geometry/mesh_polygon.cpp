#include "sim/geometry/mesh_polygon.hpp"

#include <algorithm>

namespace spindrift {
namespace {

/// Positive if the way from a over b to c turns left.
double turn(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The polygon as seen along the axis nearest to its normal, from the side where it runs anticlockwise.
std::vector<glm::dvec2> flattened(const std::vector<glm::dvec3>& vertices, std::span<const int> corners) {
    const glm::dvec3 origin = vertices[corners[0]];
    glm::dvec3 normal(0);
    for (std::size_t corner = 2; corner < corners.size(); ++corner) {
        normal += cross(vertices[corners[corner - 1]] - origin, vertices[corners[corner]] - origin);
    }
    const int axis = longestAxis(abs(normal));
    std::vector<glm::dvec2> points;
    points.reserve(corners.size());
    for (const int corner : corners) {
        const glm::dvec3 point = vertices[corner] - origin;
        points.emplace_back(point[(axis + 1) % 3], point[(axis + 2) % 3] * std::copysign(1.0, normal[axis]));
    }
    return points;
}

/// What is left of a polygon while its ears are clipped (Meisters 1975).
class Outline {
public:
    explicit Outline(std::vector<glm::dvec2> points) : points_(std::move(points)) {
        const int count = static_cast<int>(points_.size());
        for (int corner = 0; corner < count; ++corner) {
            triangles_.emplace_back((corner + count - 1) % count, corner, (corner + 1) % count);
            if (!isConvex(corner)) {
                dents_.push_back(corner);
            }
        }
    }

    /// A corner between its neighbours.
    [[nodiscard]] glm::ivec3 triangleAt(int corner) const { return triangles_[corner]; }

    [[nodiscard]] bool isEar(int corner) const {
        const glm::dvec2 a = points_[triangles_[corner].x];
        const glm::dvec2 b = points_[corner];
        const glm::dvec2 c = points_[triangles_[corner].z];
        return isConvex(corner) && std::ranges::none_of(dents_, [&](int dent) {
                   // A corner comes twice where the outline crosses over to a hole.
                   const glm::dvec2 point = points_[dent];
                   return turn(c, a, point) >= 0 && turn(a, b, point) >= 0 && turn(b, c, point) >= 0 && point != a &&
                          point != b && point != c;
               });
    }

    void clip(int corner) {
        const glm::ivec3 ear = triangles_[corner];
        triangles_[ear.x].z = ear.z;
        triangles_[ear.z].x = ear.x;
        std::erase_if(dents_,
                      [&](int dent) { return dent == corner || ((dent == ear.x || dent == ear.z) && isConvex(dent)); });
    }

private:
    [[nodiscard]] bool isConvex(int corner) const {
        return turn(points_[triangles_[corner].x], points_[corner], points_[triangles_[corner].z]) > 0;
    }

    std::vector<glm::dvec2> points_;
    std::vector<glm::ivec3> triangles_;
    std::vector<int> dents_; ///< Corners that are not convex: only these can spoil an ear.
};

void addFan(Triangles& triangles, std::span<const int> corners) {
    for (std::size_t corner = 2; corner < corners.size(); ++corner) {
        triangles.faces.emplace_back(corners[0], corners[corner - 1], corners[corner]);
    }
}

} // namespace

void addPolygon(Triangles& triangles, std::span<const int> corners) {
    if (corners.size() <= 3 || corners.size() > mostPolygonCorners) {
        addFan(triangles, corners);
        return;
    }
    Outline outline(flattened(triangles.vertices, corners));
    int corner = 1;
    // An outline that crosses itself may have no ear. Its corners are then clipped anyway, so that it leaves no hole.
    bool hasEars = true;
    for (std::size_t left = corners.size(); left >= 3; --left) {
        for (std::size_t tried = 1; hasEars && !outline.isEar(corner); ++tried) {
            corner = outline.triangleAt(corner).z;
            hasEars = tried < left;
        }
        const glm::ivec3 ear = outline.triangleAt(corner);
        triangles.faces.emplace_back(corners[ear.x], corners[ear.y], corners[ear.z]);
        outline.clip(corner);
        // Passing over a corner avoids a fan of long slivers.
        corner = outline.triangleAt(ear.z).z;
    }
}

} // namespace spindrift
