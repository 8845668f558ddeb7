#include "sim/geometry/wall_table.hpp"

namespace spindrift {

WallTable::WallTable(const Scene& scene) {
    const auto add = [&](const Shape& shape, Surface surface) {
        shapes.emplace_back(shape.a, shape.radius);
        shapes.emplace_back(shape.b,
                            shape.kind + (surface == Surface::NoSlip ? kernels::Walls<double>::noSlipFlag : 0));
    };
    const Domain& domain = scene.domain;
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const bool upper = face % 2 == 1;
        if (domain.hasAxis(axis) && domain.face(axis, upper) != Surface::Open) {
            glm::dvec3 inward(0);
            inward[axis] = upper ? -1 : 1;
            add({Geometry::halfSpaceKind, -0.5 * domain.bounds.size() * inward, inward, 0}, domain.face(axis, upper));
            ++faceCount;
        }
    }
    const glm::dvec3 center = domain.bounds.center();
    for (const Solid& solid : scene.solids) {
        add({solid.shape.kind, solid.shape.a - center, solid.shape.b - center, solid.shape.radius}, solid.surface);
    }
}

} // namespace spindrift
