#pragma once

#include "sim/scene/scene.hpp"

namespace spindrift {

/// A scene's closed faces and solids as kernels/common/walls.glsl reads them, measured from the domain's centre.
struct WallTable {
    explicit WallTable(const Scene& scene);

    std::vector<glm::dvec4> shapes;
    int faceCount = 0;
};

} // namespace spindrift
