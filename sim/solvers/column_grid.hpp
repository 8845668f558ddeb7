// The host's side of kernels/common/columns.glsl and neighbors.glsl.
#pragma once

#include "sim/device/device.hpp"
#include "sim/geometry/shape.hpp"

namespace spindrift {

/// Sorts particles into columns half a search radius wide, and indexes the result.
class ColumnGrid {
public:
    /// `bounds` is where particles are expected; those outside are still found, more slowly.
    ColumnGrid(const Bounds& bounds, double radius, int slots);

    [[nodiscard]] int keyBits() const { return keyBits_; }
    [[nodiscard]] int indexSize() const { return indexSize_; }

    template <class Kernel>
    void bindGrid(Kernel& kernel) const {
        kernel.gridOrigin = origin_;
        kernel.cellsPerMetre = cellsPerMetre_;
        kernel.gridSize = size_;
    }

    template <class Kernel>
    void bindIndex(Kernel& kernel, const Buffer<int>& sortedKeys, const Buffer<int>& keyIndex) const {
        kernel.indexShift = indexShift_;
        kernel.sortedKeys = sortedKeys;
        kernel.keyIndex = keyIndex;
    }

private:
    glm::dvec3 origin_;
    glm::dvec3 cellsPerMetre_{};
    glm::ivec3 size_{};
    int keyBits_ = 0;
    int indexShift_ = 0;
    int indexSize_ = 0;
};

} // namespace spindrift
