// The surface of a liquid, as a closed mesh.
#pragma once

#include "sim/surface/liquid_field.hpp"
#include "sim/surface/mesher.hpp"

namespace spindrift {

/// From the domain's centre.
struct SurfaceMesh {
    std::vector<glm::fvec4> positions, normals, velocities;
    std::vector<int> corners; ///< three for each triangle, anticlockwise from outside
};

class LiquidSurface {
public:
    LiquidSurface(Domain domain, Device& device, double spacing)
        : domain_(std::move(domain)), device_(device), spacing_(spacing) {}

    /// Until the next call.
    const Mesher& find(const PointView& points);
    /// Where the points are one rank's, all ranks must ask, and their meshes meet without a gap.
    SurfaceMesh download(const PointView& points);

private:
    struct Cells {
        Cells(Device& device, PointField field);
        const Mesher& find(const PointView& points);

        PointField field;
        Mesher mesher;
    };

    /// Over the domain or, where that is vast, around the points of all ranks.
    Cells& cellsFor(const PointView& points);
    SurfaceMesh downloadWhole(const PointView& points, Cells& cells);

    Domain domain_;
    Device& device_;
    double spacing_;
    std::optional<Cells> cells_;
};

} // namespace spindrift
