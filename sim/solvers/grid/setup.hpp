// What the solvers with a grid work out from a scene on the host. All of it throws InputError.
#pragma once

#include "sim/solvers/pressure/pressure_solver.hpp"
#include "sim/solvers/solver.hpp"

#include <utility>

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
        face[axis] -= isStaggered ? pitch[axis] / 2 : 0;
        return face;
    }

    /// At a cell's centre, from the velocities of the nodes.
    template <class Vector>
    [[nodiscard]] glm::dvec3 velocityIn(glm::ivec3 cell, const std::vector<Vector>& velocities) const {
        glm::dvec3 velocity(0);
        for (int axis = 0; axis < 3; ++axis) {
            const glm::ivec3 next = (cell + glm::ivec3(glm::dmat3(1)[axis])) % nodes;
            velocity[axis] = static_cast<double>(velocities[indexOf(cell)][axis] + velocities[indexOf(next)][axis]) / 2;
        }
        return velocity;
    }

    /// For kernels/grid/cells.glsl.
    [[nodiscard]] glm::ivec3 kindsOf(const Domain& domain, bool upper) const {
        glm::ivec3 kinds(0);
        for (int axis = 0; axis < 3; ++axis) {
            kinds[axis] = std::to_underlying(periodic[axis] != 0 ? Surface::Periodic : domain.face(axis, upper));
        }
        return kinds;
    }

    glm::ivec3 nodes;
    glm::dvec3 corner;
    bool isStaggered = true; ///< Otherwise the nodes are the cells, and velocities lie at their centres.
};

/// The velocity at time 0, where the last fill that holds a point wins. One thread at a time may ask.
class FirstVelocity {
public:
    explicit FirstVelocity(const Scene& scene);

    double operator()(glm::dvec3 point, int axis);
    [[nodiscard]] bool isUniform() const;

private:
    const Scene& scene_;
    std::vector<Formula> fluid_;
    std::vector<std::pair<const Fill*, std::vector<Formula>>> fills_;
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
    /// At a few points of each face, and many times. Zero if no face changes.
    double topSpeedUntil(double horizon);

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
/// What a FieldView's `write` gives. The renderer finds vortices from the flow, and colours them by speed.
Quantity shownQuantityOf(const Scene& scene);
/// All but what writes.
FieldView fieldViewOf(const Scene& scene, const CellBox& box, const GridScales& scales);
void requireFewSolids(const Scene& scene);

/// For kernels/grid/sampling.glsl.
template <class real>
std::vector<glm::vec<4, real>> centeredProbes(const std::vector<Probe>& probes, const Domain& domain) {
    std::vector<glm::vec<4, real>> centered;
    centered.reserve(probes.size());
    for (const Probe& probe : probes) {
        centered.emplace_back(probe.at - domain.bounds.center(), std::to_underlying(probe.quantity));
    }
    return centered;
}

template <class real>
std::vector<glm::vec<4, real>> firstVelocities(const Scene& scene, const NodeBox& box);
template <class real>
std::vector<glm::vec<4, real>> firstScalars(const Scene& scene, const NodeBox& box);

} // namespace spindrift
