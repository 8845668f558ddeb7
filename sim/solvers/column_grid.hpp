// The host's side of kernels/common/columns.glsl and neighbors.glsl.
#pragma once

#include "sim/device/device.hpp"
#include "sim/scene/scene.hpp"

namespace spindrift {

/// Where particles stay in play: the domain, and the air above an open top, from which they fall back.
Bounds keptRegion(const Scene& scene);

/// Sorts particles into columns, and indexes the result.
class ColumnGrid {
public:
    /// For searches of a radius, with columns of a width. Particles far outside the domain are found more slowly.
    ColumnGrid(const Scene& scene, double radius, double width, int slots);

    /// Sorts the keys, and indexes them.
    template <class real>
    void sort(Device& device, const Buffer<int>& keys, Buffer<int>& sortedKeys, Buffer<int>& order,
              Buffer<int>& keyIndex) const {
        device.sort(keys, keyBits_, sortedKeys, order);
        index<real>(device, sortedKeys, keyIndex);
    }

    template <class real>
    void index(Device& device, const Buffer<int>& sortedKeys, Buffer<int>& keyIndex) const {
        kernels::IndexKeys<real> kernel;
        bindIndex(kernel, sortedKeys, keyIndex);
        kernel.slotCount = sortedKeys.size();
        device.launch(kernel, indexSize_);
    }

    [[nodiscard]] int vacantKey() const { return size_.x * size_.y * size_.z; }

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
    glm::dvec3 origin_{};
    glm::dvec3 cellsPerMetre_{};
    glm::ivec3 size_{};
    int keyBits_ = 0;
    int indexShift_ = 0;
    int indexSize_ = 0;
};

} // namespace spindrift
