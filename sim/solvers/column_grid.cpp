#include "sim/solvers/column_grid.hpp"

#include <bit>

namespace spindrift {

ColumnGrid::ColumnGrid(const Bounds& bounds, double radius, int slots) : origin_(bounds.low) {
    constexpr double mostKeys = 1 << 29;
    constexpr double slicesPerColumnWidth = 4;
    constexpr int slotsPerIndexEntry = 2;

    // A vast domain gets thicker slices, and then wider columns; both only add candidates.
    double width = radius / 2;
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
    const int vacantKey = size_.x * size_.y * size_.z;
    keyBits_ = static_cast<int>(std::bit_width(static_cast<unsigned>(vacantKey)));
    while ((vacantKey >> indexShift_) > slots / slotsPerIndexEntry + 1) {
        ++indexShift_;
    }
    indexSize_ = (vacantKey >> indexShift_) + 2;
}

} // namespace spindrift
