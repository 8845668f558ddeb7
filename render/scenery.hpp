// Triangles and lines for the tank and its solids, measured from the domain's centre.
#pragma once

#include "sim/scene/scene.hpp"

namespace spindrift {

struct MeshVertex {
    glm::vec3 position;
    glm::vec3 normal;
};

using Vertices = std::vector<MeshVertex>;

/// Triangles. In a flat scene they are a solid's section, a spacing thick. A solid that moves is as it was given.
Vertices solidTriangles(const Scene& scene, const Solid& solid);

/// The domain's closed faces, wound to face inward, so that culling leaves those behind the liquid.
Vertices tankTriangles(const Scene& scene);

/// Lines: the edges of a domain that has a wall, and those of fixed boxes, which keep a plate in view when it is seen
/// edge-on.
Vertices edgeLines(const Scene& scene);

} // namespace spindrift
