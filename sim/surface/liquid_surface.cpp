#include "sim/surface/liquid_surface.hpp"

namespace spindrift {

LiquidSurface::LiquidSurface(const Domain& domain, Device& device, double spacing)
    : device_(device), field_(liquidField(domain, device, spacing)),
      mesher_(device, field_.cells(), glm::vec3(field_.pitch()), field_.placeOf({})) {}

const Mesher& LiquidSurface::find(const PointView& points) {
    fillLiquid(field_, points);
    mesher_.find(field_.densities(), 0.5F, field_.means());
    return mesher_;
}

SurfaceMesh LiquidSurface::download(const PointView& points) {
    find(points);
    const Buffer<glm::fvec4> positions = device_.allocate<glm::fvec4>(mesher_.vertexCount());
    const Buffer<glm::fvec4> normals = device_.allocate<glm::fvec4>(positions.size());
    const Buffer<glm::fvec4> velocities = device_.allocate<glm::fvec4>(positions.size());
    const Buffer<glm::fvec4> motions = device_.allocate<glm::fvec4>(points.count);
    const Buffer<int> corners = device_.allocate<int>(mesher_.cornerCount());
    mesher_.writePositions(positions);
    mesher_.writeNormals(normals);
    mesher_.writeCorners(corners);
    points.writeMotions(motions);
    field_.averageAround(positions, motions, velocities);
    return {device_.download(positions), device_.download(normals), device_.download(velocities),
            device_.download(corners)};
}

} // namespace spindrift
