#include "sim/surface/liquid_field.hpp"

#include "sim/parallel/slabs.hpp"
#include "sim/surface/mesher.hpp"

namespace spindrift {

namespace {

constexpr double mostCells = 3e7;

/// From the domain's centre.
Bounds spaceOf(const Domain& domain) {
    const glm::dvec3 half = domain.bounds.size() / 2.0;
    return {-half, half * glm::dvec3(1, 1, domain.face(2, true) == Surface::Open ? 2 : 1)};
}

/// The cells, and their size.
std::pair<glm::ivec3, double> cellsFor(const Bounds& space, double spacing) {
    const glm::dvec3 size = space.size();
    const double pitch = std::max(spacing, std::cbrt(size.x * size.y * size.z / mostCells));
    return {max(round(size / pitch), 1.0), pitch};
}

PointField fieldOver(const Bounds& space, Device& device, double spacing) {
    const auto [cells, pitch] = cellsFor(space, spacing);
    const glm::dvec2 middle = 0.5 * glm::dvec2(cells - 1) - glm::dvec2(space.center()) / pitch;
    return {device, cells, glm::dvec3(middle, -space.low.z / pitch - 0.5), static_cast<float>(1 / pitch)};
}

double cellCountFor(const Domain& domain, double spacing) {
    const glm::dvec3 cells = liquidCells(domain, spacing).first;
    return cells.x * cells.y * cells.z;
}

} // namespace

double surfaceVertices(double particles) {
    return 12 * std::pow(particles, 2.0 / 3);
}

// A particle has its motion too. A vertex has three rows, and two triangles.
double surfaceBytes(const Domain& domain, const Device& device, double spacing, double particles) {
    const double cells = cellCountFor(domain, spacing);
    return PointField::bytesFor(cells, particles) + Mesher::bytesFor(device, cells) + 16 * particles +
           72 * surfaceVertices(particles);
}

// A cell has a smoother density too, and a particle may be spray.
double waterBytes(const Domain& domain, double spacing, double particles) {
    const double cells = cellCountFor(domain, spacing);
    return PointField::bytesFor(cells, particles) + 4 * cells + 16 * particles;
}

PointField liquidField(const Domain& domain, Device& device, double spacing) {
    return fieldOver(spaceOf(domain), device, spacing);
}

std::pair<glm::ivec3, double> liquidCells(const Domain& domain, double spacing) {
    return cellsFor(spaceOf(domain), spacing);
}

bool isVast(const Domain& domain, const Device& device, double spacing) {
    const glm::dvec3 cells = spaceOf(domain).size() / spacing;
    return cells.x * cells.y * cells.z > std::clamp(4e6 * device.info().relativeSpeed, 4e6, 8 * mostCells);
}

Ranks ranksOf(const PointView& points) {
    return points.slabs != nullptr ? points.slabs->ranks() : Ranks();
}

Bounds boundsOf(const PointView& points, Device& device) {
    const Buffer<glm::fvec4> rows = device.allocate<glm::fvec4>(points.count);
    points.write(rows);
    Bounds bounds{glm::dvec3(HUGE_VAL), glm::dvec3(-HUGE_VAL)};
    for (const glm::dvec4 row : device.download(rows)) {
        bounds = row.w >= 0 ? bounds.joinedTo({row, row}) : bounds;
    }
    for (const Bounds& other : ranksOf(points).gather(bounds)) {
        bounds = bounds.joinedTo(other);
    }
    return bounds.low.x <= bounds.high.x ? bounds : Bounds();
}

// It moves by whole cells, or still liquid would shimmer.
PointField liquidFieldAround(const Bounds& points, const Domain& domain, Device& device, double spacing) {
    const Bounds space = spaceOf(domain);
    const Bounds near = points.grown(5 * cellsFor(points, spacing).second);
    const auto snapped = [&](glm::dvec3 corner) {
        return clamp(space.low + spacing * round((corner - space.low) / spacing), space.low, space.high);
    };
    return fieldOver({snapped(near.low), snapped(near.high)}, device, spacing);
}

void fillLiquid(PointField& field, const PointView& points) {
    constexpr float mostCrowded = 1.05F; // Particles that crowd against a thin wall would show through it.
    field.fill(points.count, points.write, std::pow(static_cast<float>(points.spacing) / field.pitch(), 3.0F),
               mostCrowded);
}

} // namespace spindrift
