#pragma once

#include "sim/scene/scene.hpp"

namespace spindrift {

/// A scene's closed faces and solids as kernels/common/walls.glsl reads them, measured from the domain's centre.
struct WallTable {
    explicit WallTable(const Scene& scene);

    /// `uploaded` is the shapes on the kernel's device.
    template <class Kernel, class Uploaded>
    void bind(Kernel& kernel, const Uploaded& uploaded) const {
        kernel.wallShapes = uploaded;
        kernel.faceCount = faceCount;
        kernel.wallCount = static_cast<int>(shapes.size()) / 2;
    }

    std::vector<glm::dvec4> shapes;
    int faceCount = 0;
};

} // namespace spindrift
