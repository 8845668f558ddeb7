// A bounding volume tree over a mesh's faces, and the ways to search it.
#pragma once

#include "sim/geometry/mesh.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace spindrift {

/// Over the faces listed in `order`, which is rearranged so that each leaf has a stretch of it. It must not be empty.
std::vector<Mesh::Node> buildTree(const Triangles& triangles, std::vector<int>& order);

/// Calls `visit` with each face in the leaves whose boxes `meets` accepts, until it returns false.
template <class Meets, class Visit>
void walkTree(const std::vector<Mesh::Node>& tree, Meets meets, Visit visit) {
    for (int index = 0; index < std::ssize(tree);) {
        const Mesh::Node& node = tree[index];
        if (!meets(node.bounds)) {
            index = node.skip;
            continue;
        }
        for (int face = node.first; face < node.first + node.count; ++face) {
            if (!visit(face)) {
                return;
            }
        }
        ++index;
    }
}

struct NearestFace {
    int face = 0;
    glm::dvec3 point{};
};

NearestFace findNearestFace(const std::vector<Mesh::Node>& tree, const Triangles& triangles, glm::dvec3 point);

/// The points origin + t direction, moved aside by an infinitesimal step so that they miss every edge and vertex:
/// the watertight test of Woop, Benthin and Wald (2013) with the tie-breaking of Edelsbrunner and Muecke (1990).
class Ray {
public:
    /// For t from `start` to `end`. The direction must not be zero.
    Ray(glm::dvec3 origin, glm::dvec3 direction, double start, double end);

    /// Errs on the side of true.
    [[nodiscard]] bool meets(const Bounds& box) const {
        const glm::dvec3 low = (box.low - origin_ - margin_) * inverse_;
        const glm::dvec3 high = (box.high - origin_ + margin_) * inverse_;
        const glm::dvec3 entry = min(low, high);
        const glm::dvec3 exit = max(low, high);
        const double first = std::max({entry.x, entry.y, entry.z, start_});
        const double last = std::min({exit.x, exit.y, exit.z, end_});
        return first <= last + 1e-12 * std::abs(last);
    }

    /// The t at which it passes through a face.
    [[nodiscard]] std::optional<double> crossing(const Triangles& triangles, int face) const;

private:
    /// In a frame where the ray is the z axis, and z is t.
    [[nodiscard]] glm::dvec3 sheared(glm::dvec3 point) const;

    glm::dvec3 origin_;
    glm::dvec3 inverse_{};
    glm::ivec3 axes_{};
    glm::dvec2 shear_{};
    double margin_;
    double start_;
    double end_;
};

} // namespace spindrift
