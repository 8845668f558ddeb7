// Moves the particles, removes those that have left through an open face, and gives each its key for the next sort.
#include "common/clock.glsl"
#include "common/columns.glsl"
#include "common/periodic.glsl"
#include "sph/formulas.glsl"

PARAM(vec3, keepLow);
PARAM(vec3, keepHigh);
PARAM(real, soundSpeed);
PARAM(real, reliefPerTick);
LOOKUP(ivec4, clockState);
INPUT(vec4, places);
INPUT(vec4, moves);
// xyz: what rounding has withheld from the position, without which slow water would freeze; w: compression to give back
INPUT(vec4, carries);
UPDATE(vec4, motions);
OUTPUT(vec4, nextPlaces);
OUTPUT(vec4, nextCarries);
OUTPUT(int, keys);
OUTPUT(real, speeds); // endless, in effect, where the run has blown up

// To do no work, a wall must compress a particle twice as much as the volume that it takes from the kernel. Half is
// given back over a few transits of sound, which only damps; kept, it would swell liquid that spreads over a wall.
FUNC real reliefOf(real excess, real compression) {
    return min(excess * reliefPerTick * real(nextStepTicks(load(clockState, 0))), max(compression, real(0)));
}

FUNC void run(int slot) {
    vec4 place = load(places, slot);
    vec4 move = load(moves, slot);
    vec4 carry = load(carries, slot);
    vec4 motion = load(motions, slot);
    vec3 owed = vec3(move) + vec3(carry);
    vec3 position = asRounded(vec3(place) + owed);
    real relief = reliefOf(carry.w, motion.w);
    motion.w -= relief;
    bool kept = place.w > real(0) && position == clamp(position, keepLow, keepHigh);
    real speed = isSane(motion, soundSpeed) ? length(vec3(motion)) : real(1e30);
    store(motions, slot, motion);
    store(nextPlaces, slot, vec4(position, kept ? place.w : real(0)));
    carry = vec4(owed - asRounded(position - vec3(place)), carry.w - relief + real(0.5) * move.w);
    store(nextCarries, slot, kept ? carry : vec4(real(0)));
    store(keys, slot, kept ? keyOf(cellOf(wrapped(position))) : vacantKey());
    store(speeds, slot, kept ? speed : real(0));
}
