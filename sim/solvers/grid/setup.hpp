// What the grid solver works out from a scene on the host. All of it throws InputError.
#pragma once

#include "sim/solvers/pressure/pressure_solver.hpp"

namespace spindrift {

/// See kernels/grid/nodes.glsl.
struct NodeBox : CellBox {
    explicit NodeBox(const Domain& domain) : CellBox(domain), nodes(cells + 1 - periodic), corner(domain.bounds.low) {
        corner.y -= domain.flat ? 0.5 : 0;
    }

    [[nodiscard]] int nodeCount() const { return nodes.x * nodes.y * nodes.z; }
    [[nodiscard]] double nodesPerCell() const {
        return glm::dvec3(nodes).x * nodes.y * nodes.z / static_cast<double>(count());
    }
    [[nodiscard]] int indexOf(glm::ivec3 node) const { return node.x + nodes.x * (node.y + nodes.y * node.z); }
    [[nodiscard]] glm::dvec3 centerOf(glm::ivec3 cell) const { return corner + (glm::dvec3(cell) + 0.5) * pitch; }

    [[nodiscard]] glm::dvec3 faceOf(glm::ivec3 node, int axis) const {
        glm::dvec3 face = centerOf(node);
        face[axis] -= pitch[axis] / 2;
        return face;
    }

    glm::ivec3 nodes;
    glm::dvec3 corner;
};

/// The velocities that the domain's faces are given, beside each node along them.
class FaceTable {
public:
    FaceTable(const Scene& scene, const NodeBox& box);

    /// Throws BlowUp for what is first wrong after time 0.
    void sample(double time);
    [[nodiscard]] bool changes() const { return changes_; }
    [[nodiscard]] const std::vector<glm::dvec4>& values() const { return values_; }
    /// Of each face's values, or -1.
    [[nodiscard]] const std::array<int, 6>& starts() const { return starts_; }
    [[nodiscard]] double topSpeed() const { return topSpeed_; } ///< of the last sampling

private:
    /// The flows in and out.
    glm::dvec2 sampleFace(int face, double time);

    const Scene& scene_;
    NodeBox box_;
    std::array<int, 6> starts_{};
    std::array<std::vector<Formula>, 6> formulas_;
    std::vector<glm::dvec4> values_;
    double topSpeed_ = 0;
    bool changes_ = false;
};

struct GridScales {
    double speed = 0;         ///< m/s; what the scene gives the fluid, and what buoyancy may add
    double temperature = 0;   ///< the farthest from zero
    double diffusionRate = 0; ///< 1/s; its part in the limit on a step
    double longestStep = 0;
};

GridScales scalesOf(const Scene& scene, const NodeBox& box, FaceTable& faces);

template <class real>
std::vector<glm::vec<4, real>> firstVelocities(const Scene& scene, const NodeBox& box);
template <class real>
std::vector<glm::vec<4, real>> firstScalars(const Scene& scene, const NodeBox& box);

} // namespace spindrift
