#include "sim/geometry/mesh_tree.hpp"

#include "kernels/common/kernels.hpp"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <array>
#include <limits>
#include <span>

namespace spindrift {
namespace {

constexpr int facesPerLeaf = 4;
constexpr int facesPerCylinder = 256; ///< More are seldom flat enough to gain by one.
constexpr int facesPerTask = 1 << 14;

int leavesFor(int faces) {
    return (faces + facesPerLeaf - 1) / facesPerLeaf;
}

/// Splits at the median, so the place of every node is known beforehand and the same for any number of threads.
class TreeBuilder {
public:
    TreeBuilder(const Triangles& triangles, const std::vector<int>& faces)
        : triangles_(triangles), nodes_(2 * leavesFor(static_cast<int>(faces.size())) - 1) {
        const glm::dvec3 origin = boundsOf(faces[0]).low;
        items_.reserve(faces.size());
        for (const int face : faces) {
            items_.push_back({glm::vec3(boundsOf(face).center() - origin), face});
        }
    }

    std::vector<Mesh::Node> build(std::vector<int>& order) && {
        buildNode(0, 0, static_cast<int>(items_.size()));
        std::ranges::transform(items_, order.begin(), &Item::face);
        return std::move(nodes_);
    }

private:
    struct Item {
        glm::vec3 center;
        int face;
    };

    [[nodiscard]] Bounds boundsOf(int face) const {
        const glm::dvec3 a = triangles_.vertices[triangles_.faces[face].x];
        const glm::dvec3 b = triangles_.vertices[triangles_.faces[face].y];
        const glm::dvec3 c = triangles_.vertices[triangles_.faces[face].z];
        return {min(min(a, b), c), max(max(a, b), c)};
    }

    static void split(std::span<Item> items, int before) {
        glm::vec3 low = items[0].center;
        glm::vec3 high = low;
        for (const Item& item : items) {
            low = min(low, item.center);
            high = max(high, item.center);
        }
        const int axis = longestAxis(high - low);
        const auto coordinate = std::array{&glm::vec3::x, &glm::vec3::y, &glm::vec3::z}[axis];
        std::ranges::nth_element(items, items.begin() + before, {},
                                 [coordinate](const Item& item) { return item.center.*coordinate; });
    }

    void fitCylinder(Mesh::Node& node, std::span<const Item> items) const {
        const auto corner = [&](const Item& item, int which) {
            return triangles_.vertices[triangles_.faces[item.face][which]] - node.bounds.center();
        };
        glm::dvec3 normal(0);
        for (const Item& item : items) {
            const glm::dvec3 own = cross(corner(item, 1) - corner(item, 0), corner(item, 2) - corner(item, 0));
            normal += dot(own, normal) < 0 ? -own : own;
        }
        node.axis = normalize(normal);
        const glm::dvec3 axis = node.axis;
        glm::dvec2 span(HUGE_VAL, -HUGE_VAL);
        double squared = 0;
        for (const Item& item : items) {
            for (int which = 0; which < 3; ++which) {
                const glm::dvec3 offset = corner(item, which);
                const double along = dot(offset, axis);
                span = {std::min(span.x, along), std::max(span.y, along)};
                squared = std::max(squared, dot(offset, offset) - along * along);
            }
        }
        const double rounding = 1e-6 * length(node.bounds.size());
        node.span = span + glm::dvec2(-rounding, rounding);
        node.radius = static_cast<float>(std::sqrt(squared) + rounding);
    }

    void buildNode(int index, int first, int count) {
        const std::span<Item> items = std::span(items_).subspan(first, count);
        if (count <= facesPerLeaf) {
            Bounds bounds = boundsOf(items[0].face);
            for (const Item& item : items.subspan(1)) {
                bounds = bounds.joinedTo(boundsOf(item.face));
            }
            nodes_[index] = {bounds, index + 1, first, count};
            fitCylinder(nodes_[index], items);
            return;
        }
        const int leavesBefore = leavesFor(count) / 2;
        const int before = facesPerLeaf * leavesBefore;
        const int second = index + 2 * leavesBefore;
        split(items, before);
        const auto buildFirst = [&] { buildNode(index + 1, first, before); };
        const auto buildSecond = [&] { buildNode(second, first + before, count - before); };
        if (count > facesPerTask) {
            tbb::parallel_invoke(buildFirst, buildSecond);
        } else {
            buildFirst();
            buildSecond();
        }
        nodes_[index] = {nodes_[index + 1].bounds.joinedTo(nodes_[second].bounds), nodes_[second].skip, first, 0};
        if (count <= facesPerCylinder) {
            fitCylinder(nodes_[index], items);
        }
    }

    const Triangles& triangles_;
    std::vector<Mesh::Node> nodes_;
    std::vector<Item> items_;
};

/// No face of the node is nearer.
double squaredDistance(const Mesh::Node& node, glm::dvec3 point) {
    constexpr double belowRounding = 1 - 1e-6; // of the axis
    const glm::dvec3 gap = point - min(max(point, node.bounds.low), node.bounds.high);
    const glm::dvec3 offset = point - node.bounds.center();
    const double along = dot(offset, glm::dvec3(node.axis));
    const double beyond = along - std::clamp(along, double{node.span.x}, double{node.span.y});
    const double aside =
        std::max(std::sqrt(std::max(dot(offset, offset) - along * along, 0.0)) - double{node.radius}, 0.0);
    return std::max(dot(gap, gap), belowRounding * (beyond * beyond + aside * aside));
}

/// The exact sign of a.x b.y - a.y b.x when the origin is moved to (e, e^2). Zero only if the points coincide.
int sideOf(glm::dvec3 a, glm::dvec3 b) {
    const auto compare = [](double left, double right) {
        return static_cast<int>(left > right) - static_cast<int>(left < right);
    };
    const double left = a.x * b.y;
    const double right = a.y * b.x;
    if (left != right) {
        return compare(left, right);
    }
    if (const int side = compare(std::fma(a.x, b.y, -left), std::fma(a.y, b.x, -right)); side != 0) {
        return side;
    }
    return a.y != b.y ? compare(a.y, b.y) : compare(b.x, a.x);
}

} // namespace

std::vector<Mesh::Node> buildTree(const Triangles& triangles, std::vector<int>& order) {
    return TreeBuilder(triangles, order).build(order);
}

NearestFace findNearestFace(const std::vector<Mesh::Node>& tree, const Triangles& triangles, glm::dvec3 point) {
    struct Candidate {
        int node;
        double squared;
    };
    // The tree is balanced, and each level leaves at most one node waiting.
    std::array<Candidate, 32> pending;
    pending[0] = {0, 0};
    NearestFace nearest{0, triangles.vertices[triangles.faces[0].x]};
    double least = std::numeric_limits<double>::infinity();
    for (int waiting = 1; waiting > 0;) {
        const auto [index, bound] = pending[--waiting];
        if (bound >= least) {
            continue;
        }
        const Mesh::Node& node = tree[index];
        if (node.count == 0) {
            const int second = tree[index + 1].skip;
            const Candidate a{index + 1, squaredDistance(tree[index + 1], point)};
            const Candidate b{second, squaredDistance(tree[second], point)};
            pending[waiting++] = a.squared < b.squared ? b : a;
            pending[waiting++] = a.squared < b.squared ? a : b;
        }
        for (int face = node.first; face < node.first + node.count; ++face) {
            const glm::ivec3 corners = triangles.faces[face];
            const glm::dvec3 foot = kernels::Triangle<double>::nearestOnTriangle(
                triangles.vertices[corners.x], triangles.vertices[corners.y], triangles.vertices[corners.z], point);
            if (const double squared = dot(point - foot, point - foot); squared < least) {
                least = squared;
                nearest = {face, foot};
            }
        }
    }
    return nearest;
}

Ray::Ray(glm::dvec3 origin, glm::dvec3 direction, double start, double end)
    : origin_(origin), margin_(1e-14 * (std::abs(origin.x) + std::abs(origin.y) + std::abs(origin.z)) + 1e-100),
      start_(start), end_(end) {
    const int along = longestAxis(abs(direction));
    axes_ = {(along + 1) % 3, (along + 2) % 3, along};
    shear_ = glm::dvec2(direction[axes_.x], direction[axes_.y]) / direction[along];
    for (int axis = 0; axis < 3; ++axis) {
        // Finite, because zero times infinity is not a number.
        inverse_[axis] = std::abs(direction[axis]) > 1e-200 ? 1 / direction[axis] : 1e200;
    }
}

glm::dvec3 Ray::sheared(glm::dvec3 point) const {
    const glm::dvec3 offset = point - origin_;
    const double along = offset[axes_.z];
    return {offset[axes_.x] - shear_.x * along, offset[axes_.y] - shear_.y * along, along * inverse_[axes_.z]};
}

std::optional<double> Ray::crossing(const Triangles& triangles, int face) const {
    const glm::dvec3 a = sheared(triangles.vertices[triangles.faces[face].x]);
    const glm::dvec3 b = sheared(triangles.vertices[triangles.faces[face].y]);
    const glm::dvec3 c = sheared(triangles.vertices[triangles.faces[face].z]);
    const int side = sideOf(a, b);
    if (side == 0 || sideOf(b, c) != side || sideOf(c, a) != side) {
        return std::nullopt;
    }
    const glm::dvec3 weights = abs(glm::dvec3(cross(b, c).z, cross(c, a).z, cross(a, b).z));
    const double sum = weights.x + weights.y + weights.z;
    // As a difference from one corner, which is exact on a face at right angles to the ray.
    const double at = a.z + (sum > 0 ? (weights.y * (b.z - a.z) + weights.z * (c.z - a.z)) / sum : 0);
    return at >= start_ && at <= end_ ? std::optional(at) : std::nullopt;
}

} // namespace spindrift
