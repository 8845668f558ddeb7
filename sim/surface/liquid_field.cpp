#include "sim/surface/liquid_field.hpp"

namespace spindrift {

namespace {

/// The cells, and their size.
std::pair<glm::ivec3, double> cellsFor(const Domain& domain, double spacing) {
    constexpr double mostCells = 3e7;
    const glm::dvec3 size = domain.bounds.size() * glm::dvec3(1, 1, domain.face(2, true) == Surface::Open ? 1.5 : 1);
    const double pitch = std::max(spacing, std::cbrt(size.x * size.y * size.z / mostCells));
    return {max(round(size / pitch), 1.0), pitch};
}

} // namespace

double surfaceVertices(double particles) {
    return 12 * std::pow(particles, 2.0 / 3);
}

// The field has four numbers for each cell, and the mesher four for each of those and a rim. A particle has its place
// twice, its motion, and three numbers of the sort. A vertex has three rows, and two triangles.
double surfaceBytes(const Domain& domain, const Device& device, double spacing, double particles) {
    const glm::dvec3 cells = cellsFor(domain, spacing).first;
    const double nodes = (cells.x + 2) * (cells.y + 2) * (cells.z + 2);
    return 16 * (cells.x * cells.y * cells.z + nodes) +
           static_cast<double>(device.scratchBytes(static_cast<int>(nodes))) + 60 * particles +
           72 * surfaceVertices(particles);
}

PointField liquidField(const Domain& domain, Device& device, double spacing) {
    const auto [cells, pitch] = cellsFor(domain, spacing);
    return {device, cells, glm::dvec3(0.5 * glm::dvec2(cells - 1), domain.bounds.size().z / 2 / pitch - 0.5),
            static_cast<float>(1 / pitch)};
}

void fillLiquid(PointField& field, const PointView& points) {
    constexpr float mostCrowded = 1.05F; // Particles that crowd against a thin wall would show through it.
    field.fill(points.count, points.write, std::pow(static_cast<float>(points.spacing) / field.pitch(), 3.0F),
               mostCrowded);
}

} // namespace spindrift
