#include "sim/geometry/wall_table.hpp"

#include "kernels/common/solids.hpp"

#include <algorithm>
#include <ranges>

namespace spindrift {
namespace {

using Layout = kernels::Walls<double>;

std::vector<Shape> regionsOf(const Scene& scene) {
    std::vector<Shape> regions = scene.drains;
    for (const Gauge& gauge : scene.gauges) {
        if (gauge.kind == GaugeKind::Volume) {
            regions.push_back(gauge.region);
        }
    }
    if (scene.fillsDomain()) {
        regions.append_range(scene.emitters | std::views::transform(&Emitter::shape));
    }
    return regions;
}

int meshCount(const Scene& scene) {
    const auto isMesh = [](const Shape& shape) { return shape.mesh != nullptr; };
    return static_cast<int>(std::ranges::count_if(scene.solids, isMesh, &Solid::shape) +
                            std::ranges::count_if(regionsOf(scene), isMesh));
}

int codeOf(Surface surface) {
    return surface == Surface::NoSlip ? Layout::noSlipFlag : 0;
}

/// Liquid rises out of an open face, and falls back.
Bounds wetRegion(const Domain& domain, double reach) {
    Bounds wet = domain.bounds.grown(2 * reach);
    for (int axis = 0; axis < 3; ++axis) {
        wet.low[axis] -= domain.face(axis, false) == Surface::Open ? 1e30 : 0;
        wet.high[axis] += domain.face(axis, true) == Surface::Open ? 1e30 : 0;
    }
    return wet;
}

} // namespace

std::vector<int> bodySolids(const Scene& scene) {
    std::vector<int> bodies;
    for (int solid = 0; solid < std::ssize(scene.solids); ++solid) {
        if (scene.solids[solid].moves() || std::ranges::count(scene.gauges, solid, &Gauge::solid) > 0) {
            bodies.push_back(solid);
        }
    }
    std::ranges::stable_sort(
        bodies, {}, [&](int solid) { return std::pair(!scene.solids[solid].density, !scene.solids[solid].moves()); });
    return bodies;
}

WallTable::WallTable(const Scene& scene, double reach) : meshes(scene.domain.spacing, reach, meshCount(scene)) {
    const Domain& domain = scene.domain;
    const Bounds wet = wetRegion(domain, reach);
    // A shape that stands still has a pose only where it is a periodic image, which is a shift.
    const auto add = [&](const Shape& shape, glm::dvec3 origin, int code) {
        const bool moves = code >= Layout::bodyFactor;
        const glm::dvec3 shift = shape.pose && !moves ? shape.pose->shift : glm::dvec3(0);
        origin -= shift;
        const Geometry::Shape placed =
            shape.mesh
                ? meshes.add(*shape.mesh,
                             moves ? shape.mesh->bounds().grown(reach) : Bounds{wet.low - shift, wet.high - shift},
                             origin)
                : Geometry::Shape{shape.kind, shape.a - origin, shape.b - origin, shape.radius};
        shapes.emplace_back(placed.a, placed.radius);
        shapes.emplace_back(placed.b, placed.kind + code);
    };
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const bool upper = face % 2 == 1;
        if (domain.hasAxis(axis) && domain.isWall(axis, upper)) {
            glm::dvec3 inward(0);
            inward[axis] = upper ? -1 : 1;
            add({{Geometry::halfSpaceKind, -0.5 * domain.bounds.size() * inward, inward, 0}}, {},
                codeOf(domain.face(axis, upper)));
            ++faceCount;
        }
    }
    const std::vector<int> bodies = bodySolids(scene);
    for (int index = 0; index < std::ssize(scene.solids); ++index) {
        const Solid& solid = scene.solids[index];
        const int body = solid.moves() ? static_cast<int>(std::ranges::find(bodies, index) - bodies.begin()) : -1;
        add(solid.shape, solid.moves() ? solid.mass.center : domain.bounds.center(),
            codeOf(solid.surface) + (body + 1) * Layout::bodyFactor);
    }
    wallCount = static_cast<int>(shapes.size()) / 2;
    for (const Shape& region : regionsOf(scene)) {
        add(region, domain.bounds.center(), 0);
    }
}

} // namespace spindrift
