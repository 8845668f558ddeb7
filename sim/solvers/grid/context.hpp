// What the parts of the grid solver share, and how it is bound to their kernels.
#pragma once

#include "sim/solvers/grid/cut_grid.hpp"

namespace spindrift {

template <class real>
struct GridContext : CutGrid<real> {
    GridContext(const Scene& scene, Device& device)
        : GridContext(scene, device, Drives(scene, NodeBox(scene.domain))) {}

    /// A kernel with between.glsl too, and scalars.glsl if it has that.
    template <class Kernel>
    [[nodiscard]] Kernel kernelAt(double blend) {
        auto made = this->template kernel<Kernel>();
        made.blend = real(blend);
        made.lastVelocities = lastVelocities;
        made.velocities = velocities;
        if constexpr (requires { made.hasScalars; }) {
            made.hasScalars = this->scene.hasScalars() ? 1 : 0;
            made.lastScalars = lastScalars;
            made.scalars = scalars;
        }
        return made;
    }

    FaceTable faces;
    GridScales scales;
    CutGrid<real>::Field velocities, lastVelocities, scalars, lastScalars, spare;
    Buffer<glm::ivec4> links;

private:
    struct Drives {
        Drives(const Scene& scene, const NodeBox& box) : faces(scene, box), scales(scalesOf(scene, box, faces)) {}

        FaceTable faces;
        GridScales scales;
    };

    // Bodies take their velocities from the interval, so it is short.
    GridContext(const Scene& scene, Device& device, Drives drives)
        : CutGrid<real>(scene, device, 1e-2 * std::min(drives.scales.longestStep, 1.0)), faces(std::move(drives.faces)),
          scales(drives.scales) {}
};

} // namespace spindrift
