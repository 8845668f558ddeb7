// The cells beside solids, and what those cut of their links. See kernels/lbm/masks.glsl and links.glsl.
#pragma once

#include "sim/device/device.hpp"

namespace spindrift {

class Band {
public:
    static constexpr double bytesPerCell = (2 * sizeof(glm::ivec4) + 4 * sizeof(int)) / 32.0;

    /// For no cells if there are no solids.
    void start(Device& device, int cellCount) {
        counts_ = device.allocate<int>((cellCount + 31) / 32);
        total_ = device.allocate<int>(1);
        for (Tables* tables : {&now_, &old_}) {
            *tables = {device.allocate<glm::ivec4>(counts_.size()), device.allocate<int>(counts_.size()),
                       device.allocate<glm::ivec4>(0), device.allocate<glm::ivec4>(0)};
        }
    }

    /// With the solids where they are now. If that is a step after the last call, only what moves is looked at again.
    template <class Mark, class Link>
    void find(Device& device, Mark mark, Link link, bool followsOn) {
        std::swap(now_, old_);
        mark.nextMasks = now_.masks;
        mark.counts = counts_;
        device.launch(mark, counts_.size());
        device.scan(counts_, now_.firstSlots);
        device.reduce(Reduction::Sum, counts_, total_);
        slotCount_ = device.download(total_)[0];
        const int roomy = link.has(Link::movingSolids) ? slotCount_ + slotCount_ / 2 : slotCount_;
        now_.reserve(device, slotCount_, roomy);
        bind(link);
        link.wordCount = counts_.size();
        link.remembers = followsOn ? 1 : 0;
        link.oldMasks = old_.masks;
        link.oldFirstSlots = old_.firstSlots;
        link.oldWays = old_.ways;
        link.oldNotes = old_.notes;
        link.nextWays = now_.ways;
        link.nextNotes = now_.notes;
        device.launch(link, slotCount_);
        if (link.has(Link::movingSolids)) {
            old_.reserve(device, slotCount_, roomy);
        }
    }

    template <class Kernel>
    void bind(Kernel& kernel) const {
        if constexpr (requires { kernel.masks; }) {
            kernel.masks = now_.masks;
        }
        if constexpr (requires { kernel.firstSlots; }) {
            kernel.firstSlots = now_.firstSlots;
        }
        if constexpr (requires { kernel.slotCount; }) {
            kernel.slotCount = slotCount_;
            kernel.ways = now_.ways;
            kernel.notes = now_.notes;
        }
    }

private:
    struct Tables {
        void reserve(Device& device, int needed, int wanted) {
            if (needed > ways.size()) {
                device.finish();
                ways = device.allocate<glm::ivec4>(wanted);
                notes = device.allocate<glm::ivec4>(wanted);
            }
        }

        Buffer<glm::ivec4> masks;
        Buffer<int> firstSlots;
        Buffer<glm::ivec4> ways, notes;
    };

    Tables now_, old_;
    Buffer<int> counts_, total_;
    int slotCount_ = 0;
};

} // namespace spindrift
