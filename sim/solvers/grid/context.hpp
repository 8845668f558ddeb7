// What the parts of the grid solver share, and how it is bound to their kernels.
#pragma once

#include "sim/solvers/grid/setup.hpp"
#include "sim/solvers/surroundings.hpp"

#include <utility>

namespace spindrift {

template <class real>
struct GridContext {
    using vec4 = glm::vec<4, real>;
    using Field = Buffer<vec4>;

    /// A link is two cells long, and starts half a cell from its node's centre.
    static constexpr double reachInCells = 3;

    GridContext(const Scene& scene, Device& device)
        : scene(scene), device(device), box(scene.domain), faces(scene, box), scales(scalesOf(scene, box, faces)),
          // Bodies take their velocities from this interval, so it is short.
          surroundings(scene, device, reachInCells * std::max(box.pitch.x, box.pitch.z),
                       1e-2 * std::min(scales.longestStep, 1.0), HUGE_VAL) {}

    [[nodiscard]] bool hasSolids() const { return !scene.solids.empty(); }

    /// A kernel with its part of nodes.glsl, and of pressures.glsl if it has that.
    template <class Kernel>
    [[nodiscard]] Kernel kernel() {
        Kernel made;
        surroundings.bindWalls(made, surroundings.states);
        made.cells = box.cells;
        made.nodes = box.nodes;
        made.pitch = box.pitch;
        for (int axis = 0; axis < 3; ++axis) {
            const bool wraps = box.periodic[axis] != 0;
            made.lowKinds[axis] = std::to_underlying(wraps ? Surface::Periodic : scene.domain.face(axis, false));
            made.highKinds[axis] = std::to_underlying(wraps ? Surface::Periodic : scene.domain.face(axis, true));
        }
        made.hasSolids = hasSolids() ? 1 : 0;
        made.cuts = cuts;
        if constexpr (requires { made.pressures; }) {
            made.pressures = pressure->solution();
        }
        return made;
    }

    /// The same with between.glsl, and scalars.glsl if it has that.
    template <class Kernel>
    [[nodiscard]] Kernel kernelAt(double blend) {
        auto made = kernel<Kernel>();
        made.blend = real(blend);
        made.lastVelocities = lastVelocities;
        made.velocities = velocities;
        if constexpr (requires { made.hasScalars; }) {
            made.hasScalars = scene.hasScalars() ? 1 : 0;
            made.lastScalars = lastScalars;
            made.scalars = scalars;
        }
        return made;
    }

    const Scene& scene;
    Device& device;
    NodeBox box;
    FaceTable faces;
    GridScales scales;
    Surroundings<real> surroundings;
    std::unique_ptr<PressureSolver<real>> pressure;
    Field velocities, lastVelocities, scalars, lastScalars, spare;
    Buffer<int> cuts;
    Buffer<glm::ivec4> links;
};

} // namespace spindrift
