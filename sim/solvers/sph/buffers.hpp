#pragma once

#include "sim/device/buffer.hpp"

namespace spindrift {

/// A step sorts the particles into the `sorted` buffers and writes its result back in that order, so afterwards the
/// two sets are the two ends of the step.
template <class real>
struct SphBuffers {
    using vec4 = glm::vec<4, real>;

    Buffer<vec4> places, motions, rates, carries;
    Buffer<vec4> sortedPlaces, sortedMotions, sortedRates, sortedCarries;
    Buffer<int> ids, sortedIds, keys, sortedKeys, order, keyIndex, count;
    Buffer<vec4> moves;
    Buffer<real> terms, total;
    Buffer<glm::ivec4> clock;

    /// Calls visit(name, buffer, size, isState). Allocation, the memory estimate, the hash and snapshots all use this.
    template <class Visit>
    void forEach(int slots, int indexSize, const Visit& visit) {
        visit("clock", clock, 1, true);
        visit("places", places, slots, true);
        visit("motions", motions, slots, true);
        visit("rates", rates, slots, true);
        visit("carries", carries, slots, true);
        visit("ids", ids, slots, true);
        visit("keys", keys, slots, true);
        visit("sorted_places", sortedPlaces, slots, true);
        visit("sorted_motions", sortedMotions, slots, true);
        visit("sorted_keys", sortedKeys, slots, true);
        visit("key_index", keyIndex, indexSize, true);
        visit("sorted_rates", sortedRates, slots, true);
        visit("sorted_carries", sortedCarries, slots, false);
        visit("sorted_ids", sortedIds, slots, false);
        visit("order", order, slots, false);
        visit("moves", moves, slots, false);
        visit("terms", terms, slots, false);
        visit("total", total, 1, false);
        visit("count", count, 1, false);
    }
};

} // namespace spindrift
