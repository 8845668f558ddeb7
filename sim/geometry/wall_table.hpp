#pragma once

#include "sim/geometry/baked_meshes.hpp"
#include "sim/scene/scene.hpp"

namespace spindrift {

/// The solids that are bodies, in the kernels' order: the free, the driven, and the fixed that a gauge reads.
std::vector<int> bodySolids(const Scene& scene);

/// A scene's closed faces and solids as kernels/common/walls.glsl reads them, measured from the domain's centre. After
/// the walls come the drains, the regions of the volume gauges, and the emitters of a fluid that fills the domain.
struct WallTable {
    /// Meshes are known for `reach` around them. Throws InputError.
    WallTable(const Scene& scene, double reach);

    /// `uploaded` is the shapes on the kernel's device.
    template <class Kernel, class Uploaded>
    void bind(Kernel& kernel, const Uploaded& uploaded) const {
        kernel.wallShapes = uploaded;
        kernel.faceCount = faceCount;
        kernel.wallCount = wallCount;
    }

    std::vector<glm::dvec4> shapes;
    BakedMeshes meshes;
    int faceCount = 0;
    int wallCount = 0;
};

} // namespace spindrift
