// Puts the layers that are due into the vacant slots, which the last sort left at the end.
#include "common/neighbors.glsl"
#include "common/clock.glsl"
#include "liquid/nozzles.glsl"

PARAM(real, secondsPerTick);
PARAM(int, firstId);
LOOKUP(ivec4, clockState);
UPDATE(vec4, places);
UPDATE(vec4, motions);
UPDATE(int, keys);
UPDATE(int, ids);

FUNC void run(int slot) {
    vec4 place = load(places, slot);
    vec4 motion = load(motions, slot);
    int key = load(keys, slot);
    int id = load(ids, slot);
    ivec4 now = load(clockState, 0);
    int rank = place.w > real(0) ? -1 : slot - slotsOfKeys(0, vacantKey()).y;
    for (int emitter = 0, stream = rank; emitter < emitterCount && stream >= 0; ++emitter) {
        if (stream < birthsDue(emitter, now)) {
            motion = vec4(vec3(nozzleRow(emitter, 3)), real(0));
            place = vec4(streamStart(emitter, stream) + real(lateness(emitter, now)) * secondsPerTick * vec3(motion),
                         nozzleRow(emitter, 0).w);
            key = keyOf(cellOf(vec3(place)));
            id = firstId + load(valves, emitterCount).x + rank;
        }
        stream -= birthsDue(emitter, now);
    }
    store(places, slot, place);
    store(motions, slot, motion);
    store(keys, slot, key);
    store(ids, slot, id);
}
