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
    LiquidSurface(const Domain& domain, Device& device, double spacing);

    /// Until the next call.
    const Mesher& find(const PointView& points);
    /// Where the points are one rank's, all ranks must ask, and their meshes meet without a gap.
    SurfaceMesh download(const PointView& points);

private:
    SurfaceMesh downloadWhole(const PointView& points);

    Device& device_;
    PointField field_;
    Mesher mesher_;
};

} // namespace spindrift
