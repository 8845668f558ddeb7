// A triangle mesh as an obstacle: repaired, with a defined inside, and indexed for queries.
#pragma once

#include "sim/geometry/bounds.hpp"

#include <glm/glm.hpp>

#include <limits>
#include <vector>

namespace spindrift {

struct Triangles {
    std::vector<glm::dvec3> vertices;
    std::vector<glm::ivec3> faces;
};

enum class Inside {
    Auto,  ///< Each closed shell is solid, each open one a two-sided wall.
    Solid, ///< Holes are capped first.
    Fluid, ///< Every shell is a two-sided wall with no inside.
};

/// Of the file after welding, before capping.
struct MeshReport {
    int triangles = 0;
    int shells = 0;
    int openEdges = 0;
    int turnedTriangles = 0;
    double area = 0;
};

/// Queries may run on many threads at once. None depends on the winding of the faces that were given.
class Mesh {
public:
    /// A leaf has `count` > 0 (at most 4) faces of surface().faces from `first`.
    struct Node {
        Bounds bounds;
        int skip = 0;
        int first = 0;
        int count = 0;
        /// A cylinder around its faces, whose axis passes through the box's centre. A box stands out from a slanted
        /// patch by about its width, and this hardly at all. With no axis, it holds everything.
        glm::fvec3 axis{0};
        glm::fvec2 span{0};
        float radius = std::numeric_limits<float>::infinity();
    };

    /// Welds with a tolerance and drops degenerate and duplicate faces. Throws InputError if nothing is left.
    Mesh(Triangles triangles, Inside inside);

    /// Welded, with caps. The faces of a solid shell run anticlockwise as seen from outside.
    [[nodiscard]] const Triangles& surface() const { return surface_; }
    [[nodiscard]] const Bounds& bounds() const { return tree_.front().bounds; }
    [[nodiscard]] const MeshReport& report() const { return report_; }

    /// The sum over the solid shells, so overlaps count twice.
    [[nodiscard]] double volume() const { return volume_; }

    /// Whether the point is in the union of the solid shells.
    [[nodiscard]] bool contains(glm::dvec3 point) const;

    /// xyz: a unit normal that points out of the solid, or from a wall toward the point.
    /// w: the distance to the nearest triangle, negative inside.
    [[nodiscard]] glm::dvec4 nearestPlane(glm::dvec3 point) const;

    /// How far a ray along the unit `direction` goes until it leaves the solid, at most `limit`. Zero if it is outside
    /// just after `from`.
    [[nodiscard]] double depthAlong(glm::dvec3 from, glm::dvec3 direction, double limit) const;

    /// Whether any triangle meets the segment.
    [[nodiscard]] bool blocks(glm::dvec3 a, glm::dvec3 b) const;

    /// The stretches (low z, high z) of the vertical line through a point that lie inside, merged and ascending.
    [[nodiscard]] std::vector<glm::dvec2> verticalCrossings(glm::dvec3 through) const;

    /// The bounding volume tree, depth first, for a walk without a stack: a node that is hit goes on to the next node,
    /// one that is missed to `skip`.
    [[nodiscard]] const std::vector<Node>& tree() const { return tree_; }

private:
    /// Lengths below this are rounding errors.
    [[nodiscard]] double tolerance() const;

    Triangles surface_;
    std::vector<Node> tree_;
    std::vector<int> solidOf_; ///< Each face's shell, or -1 on a two-sided wall.
    MeshReport report_;
    double volume_ = 0;
};

} // namespace spindrift
