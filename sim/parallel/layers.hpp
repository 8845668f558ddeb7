#pragma once

#include "kernels/launch.hpp"

namespace spindrift {

/// One rank's slab of a grid: an even share of its layers along z, and a rim of its neighbours' on each side.
struct Layers {
    int total = 1;
    int rim = 1;
    bool wraps = false;
    int rank = 0;
    int rankCount = 1;

    [[nodiscard]] Layers ofRank(int other, int count) const { return {total, rim, wraps, other, count}; }
    [[nodiscard]] int startOf(int other) const { return static_cast<int>(std::int64_t{total} * other / rankCount); }
    [[nodiscard]] Range owned() const { return {startOf(rank), startOf(rank + 1) - startOf(rank)}; }
    [[nodiscard]] int below() const { return rank > 0 || (wraps && rankCount > 1) ? rim : 0; }
    [[nodiscard]] int above() const { return rank + 1 < rankCount || (wraps && rankCount > 1) ? rim : 0; }
    /// With the rims, which lie beyond the grid where it wraps.
    [[nodiscard]] Range held() const { return {owned().first - below(), below() + owned().count + above()}; }

    /// Calls visit(the slab of so many ranks that owns them, a run of its held layers, the first of ours that those
    /// are), for runs that cover the held layers.
    template <class Visit>
    void forEachSource(int count, const Visit& visit) const {
        for (int layer = 0; layer < held().count;) {
            const int wrapped = (held().first + layer + total) % total;
            const Layers source = ofRank(static_cast<int>((std::int64_t{wrapped + 1} * count - 1) / total), count);
            const int length = std::min(source.startOf(source.rank + 1) - wrapped, held().count - layer);
            visit(source, Range{wrapped - source.held().first, length}, layer);
            layer += length;
        }
    }
};

} // namespace spindrift
