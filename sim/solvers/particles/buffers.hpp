#pragma once

#include "kernels/particles/kernels.hpp"
#include "sim/device/buffer.hpp"
#include "sim/scene/scene.hpp"

namespace spindrift {

/// A step reads the `start` buffers, which it has first sorted or swapped from the others, and writes the others.
template <class real>
struct ParticleBuffers {
    using vec4 = glm::vec<4, real>;

    Buffer<vec4> places, motions, startPlaces, startMotions;
    Buffer<vec4> birthPlaces, birthMotions;
    Buffer<vec4> masses, pulls;
    Buffer<vec4> spins, startSpins;
    Buffer<int> pullScratch, ids, sortedIds, keys, sortedKeys, order, keyIndex, count;
    Buffer<real> terms, total;

    /// Calls visit(name, buffer, size, isState); see SphBuffers. What a scene has no use for is empty.
    template <class Visit>
    void forEach(const ParticleSettings& settings, int slots, int indexSize, const Visit& visit) {
        const int mortal = settings.lifetime ? slots : 0;
        const int heavy = settings.interaction == Interaction::Gravity ? slots : 0;
        const int spheres = settings.collide() ? slots : 0;
        visit("places", places, slots, true);
        visit("motions", motions, slots, true);
        visit("start_places", startPlaces, slots, true);
        visit("start_motions", startMotions, slots, true);
        visit("spins", spins, spheres, true);
        visit("ids", ids, spheres, true);
        visit("birth_places", birthPlaces, mortal, false);
        visit("birth_motions", birthMotions, mortal, false);
        visit("masses", masses, heavy, false);
        visit("pulls", pulls, heavy, false);
        visit("pull_scratch", pullScratch, heavy * kernels::particles::Gravitate<real>::scratchPerBody, false);
        visit("start_spins", startSpins, spheres, false);
        visit("sorted_ids", sortedIds, spheres, false);
        visit("keys", keys, spheres, false);
        visit("sorted_keys", sortedKeys, spheres, false);
        visit("key_index", keyIndex, settings.collide() ? indexSize : 0, false);
        visit("order", order, slots, false);
        visit("terms", terms, slots, false);
        visit("total", total, 1, false);
        visit("count", count, 1, false);
    }
};

} // namespace spindrift
