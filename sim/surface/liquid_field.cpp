#include "sim/surface/liquid_field.hpp"

namespace spindrift {

PointField liquidField(const Domain& domain, Device& device, double spacing) {
    constexpr double mostCells = 3e7;
    const glm::dvec3 size = domain.bounds.size() * glm::dvec3(1, 1, domain.face(2, true) == Surface::Open ? 1.5 : 1);
    const double pitch = std::max(spacing, std::cbrt(size.x * size.y * size.z / mostCells));
    const glm::ivec3 cells = max(round(size / pitch), 1.0);
    return {device, cells, glm::dvec3(0.5 * glm::dvec2(cells - 1), domain.bounds.size().z / 2 / pitch - 0.5),
            static_cast<float>(1 / pitch)};
}

void fillLiquid(PointField& field, const PointView& points) {
    constexpr float mostCrowded = 1.05F; // Particles that crowd against a thin wall would show through it.
    field.fill(points.count, points.write, std::pow(static_cast<float>(points.spacing) / field.pitch(), 3.0F),
               mostCrowded);
}

} // namespace spindrift
