#include "sim/geometry/mesh_weld.hpp"

#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstdint>

namespace spindrift {
namespace {

/// Several times the rounding of the single-precision numbers in files.
constexpr double relativeTolerance = 1e-6;

/// Keeps volumes finite, and positions within single precision.
constexpr double largestCoordinate = 1e30;

/// Distinct points in a spatial hash (Teschner et al. 2003).
class PointSet {
public:
    PointSet(const Bounds& bounds, std::size_t mostPoints)
        : tolerance_(std::max(relativeTolerance * length(bounds.size()), 1e-100)), cellsPerUnit_(1 / (32 * tolerance_)),
          origin_(bounds.low - 16 * tolerance_), firstInBucket_(std::bit_ceil(mostPoints), -1) {}

    /// Of a point within the tolerance, which is added if there is none.
    int indexOf(glm::dvec3 point) {
        const glm::ivec3 low((point - origin_ - tolerance_) * cellsPerUnit_);
        const glm::ivec3 high((point - origin_ + tolerance_) * cellsPerUnit_);
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int x = low.x; x <= high.x; ++x) {
                    if (const int index = find(point, {x, y, z}); index >= 0) {
                        return index;
                    }
                }
            }
        }
        int& first = firstInBucket_[bucketOf(glm::ivec3((point - origin_) * cellsPerUnit_))];
        next_.push_back(first);
        first = static_cast<int>(points_.size());
        points_.push_back(point);
        return first;
    }

    [[nodiscard]] const std::vector<glm::dvec3>& points() const { return points_; }

private:
    [[nodiscard]] std::size_t bucketOf(glm::u64vec3 cell) const {
        const std::uint64_t key = cell.x | cell.y << 16 | cell.z << 32;
        const std::uint64_t hash = key * 0x9E3779B97F4A7C15;
        return (hash >> 36 ^ hash >> 18) & (firstInBucket_.size() - 1);
    }

    [[nodiscard]] int find(glm::dvec3 point, glm::ivec3 cell) const {
        int index = firstInBucket_[bucketOf(cell)];
        while (index >= 0 && any(greaterThan(abs(points_[index] - point), glm::dvec3(tolerance_)))) {
            index = next_[index];
        }
        return index;
    }

    double tolerance_;
    double cellsPerUnit_;
    glm::dvec3 origin_;
    std::vector<int> firstInBucket_;
    std::vector<int> next_;
    std::vector<glm::dvec3> points_;
};

} // namespace

Bounds boundsOfCorners(const Triangles& triangles) {
    Bounds bounds{glm::dvec3(largestCoordinate), glm::dvec3(-largestCoordinate)};
    for (const glm::ivec3 face : triangles.faces) {
        for (const int index : {face.x, face.y, face.z}) {
            if (index < 0 || index >= std::ssize(triangles.vertices)) {
                throw InputError(fmt::format("a face uses vertex {}, which the mesh does not have", index));
            }
            const glm::dvec3 vertex = triangles.vertices[index];
            if (!all(lessThanEqual(abs(vertex), glm::dvec3(largestCoordinate)))) {
                throw InputError(fmt::format("the mesh has a vertex at ({}, {}, {}); coordinates must be within {}",
                                             vertex.x, vertex.y, vertex.z, largestCoordinate));
            }
            bounds = bounds.joinedTo({vertex, vertex});
        }
    }
    return bounds;
}

Triangles welded(const Triangles& triangles) {
    PointSet points(boundsOfCorners(triangles), triangles.vertices.size());
    std::vector<int> renamed(triangles.vertices.size(), -1);
    Triangles result;
    result.faces.reserve(triangles.faces.size());
    for (glm::ivec3 face : triangles.faces) {
        for (int corner = 0; corner < 3; ++corner) {
            int& index = renamed[face[corner]];
            index = index < 0 ? points.indexOf(triangles.vertices[face[corner]]) : index;
            face[corner] = index;
        }
        if (face.x != face.y && face.y != face.z && face.z != face.x) {
            result.faces.push_back(face);
        }
    }
    result.vertices = points.points();
    return result;
}

} // namespace spindrift
