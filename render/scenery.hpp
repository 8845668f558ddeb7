// Triangles and lines for what does not move, measured from the domain's centre.
#pragma once

#include "sim/scene/scene.hpp"

namespace spindrift {

struct MeshVertex {
    glm::vec3 position;
    glm::vec3 normal;
};

using Mesh = std::vector<MeshVertex>;

/// Triangles. In a flat scene they are the solids' sections, a spacing thick.
Mesh solidTriangles(const Scene& scene);

/// The domain's closed faces, wound to face inward, so that culling leaves those behind the liquid.
Mesh tankTriangles(const Scene& scene);

/// Lines: the edges of a domain that has a wall, and those of boxes, which keep a plate in view when it is seen
/// edge-on.
Mesh edgeLines(const Scene& scene);

} // namespace spindrift
