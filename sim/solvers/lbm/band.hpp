// The cells beside solids, and what those cut of their links. See kernels/lbm/masks.glsl and links.glsl.
#pragma once

#include "sim/device/device.hpp"

namespace spindrift {

class Band {
public:
    static constexpr double bytesPerCell = (sizeof(glm::ivec4) + 3 * sizeof(int)) / 32.0;
    static constexpr double bytesPerSlot = 2 * sizeof(glm::ivec4);

    /// For no cells if there are no solids.
    void start(Device& device, int cellCount) {
        masks_ = device.allocate<glm::ivec4>((cellCount + 31) / 32);
        counts_ = device.allocate<int>(masks_.size());
        firstSlots_ = device.allocate<int>(masks_.size());
        total_ = device.allocate<int>(1);
        ways_ = device.allocate<glm::ivec4>(0);
        notes_ = device.allocate<glm::ivec4>(0);
    }

    /// With the solids where they are now. Storage grows if they need that, by `spare` more.
    template <class Mark, class Link>
    void find(Device& device, Mark mark, Link link, double spare) {
        mark.nextMasks = masks_;
        mark.counts = counts_;
        device.launch(mark, masks_.size());
        device.scan(counts_, firstSlots_);
        device.reduce(Reduction::Sum, counts_, total_);
        slotCount_ = device.download(total_)[0];
        if (slotCount_ > ways_.size()) {
            ways_ = device.allocate<glm::ivec4>(static_cast<int>(slotCount_ * (1 + spare)));
            notes_ = device.allocate<glm::ivec4>(ways_.size());
        }
        link.wordCount = masks_.size();
        link.nextWays = ways_;
        link.nextNotes = notes_;
        device.launch(link, slotCount_);
    }

    template <class Kernel>
    void bind(Kernel& kernel) const {
        if constexpr (requires { kernel.masks; }) {
            kernel.masks = masks_;
        }
        if constexpr (requires { kernel.firstSlots; }) {
            kernel.firstSlots = firstSlots_;
        }
        if constexpr (requires { kernel.slotCount; }) {
            kernel.slotCount = slotCount_;
            kernel.ways = ways_;
            kernel.notes = notes_;
        }
    }

private:
    Buffer<glm::ivec4> masks_, ways_, notes_;
    Buffer<int> counts_, firstSlots_, total_;
    int slotCount_ = 0;
};

} // namespace spindrift
