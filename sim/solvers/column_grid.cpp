#include "sim/solvers/column_grid.hpp"

#include <bit>

namespace spindrift {
namespace {

/// The domain from its centre, with as much again beyond each open face from which particles fall back.
Bounds expectedRegion(const Scene& scene) {
    const glm::dvec3 half = 0.5 * scene.domain.bounds.size();
    Bounds bounds{-half, half};
    for (int axis = 0; axis < 3; ++axis) {
        bounds.low[axis] *= scene.domain.face(axis, false) == Surface::Open ? 3 : 1;
        bounds.high[axis] *= scene.domain.face(axis, true) == Surface::Open ? 3 : 1;
    }
    return bounds.clippedTo(keptRegion(scene));
}

} // namespace

Bounds keptRegion(const Scene& scene) {
    constexpr double endless = 1e30;
    const glm::dvec3 half = 0.5 * scene.domain.bounds.size();
    // Nothing is sure to fall back into a tank that moves.
    const glm::dvec3 gravity = scene.domain.motion ? glm::dvec3(0) : scene.fluid.gravity;
    Bounds region{glm::dvec3(-endless), glm::dvec3(endless)};
    for (int axis = 0; axis < 3; ++axis) {
        if (scene.domain.face(axis, false) == Surface::Open && gravity[axis] <= 0) {
            region.low[axis] = -half[axis];
        }
        if (scene.domain.face(axis, true) == Surface::Open && gravity[axis] >= 0) {
            region.high[axis] = half[axis];
        }
    }
    return region;
}

ColumnGrid::ColumnGrid(const Scene& scene, double radius, double width, int slots) {
    const Bounds bounds = expectedRegion(scene);
    origin_ = bounds.low;
    constexpr double mostKeys = 1 << 29;
    constexpr double slicesPerColumnWidth = 4;
    constexpr int slotsPerIndexEntry = 2;

    // A vast domain gets thicker slices, and then wider columns; both only add candidates.
    double slice = width / slicesPerColumnWidth;
    glm::dvec3 size;
    for (;; (slice < radius ? slice : width) *= 2) {
        cellsPerMetre_ = 1.0 / glm::dvec3(slice, width, width);
        size = max(ceil(bounds.size() * cellsPerMetre_), 1.0);
        if (size.x * size.y * size.z <= mostKeys) {
            break;
        }
    }
    size_ = size;
    keyBits_ = std::bit_width(static_cast<unsigned>(vacantKey()));
    while ((vacantKey() >> indexShift_) > slots / slotsPerIndexEntry + 1) {
        ++indexShift_;
    }
    indexSize_ = (vacantKey() >> indexShift_) + 2;
}

} // namespace spindrift
