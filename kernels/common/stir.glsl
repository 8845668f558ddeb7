// Nudges the particles around a finger.
#include "common/finger.glsl"

INPUT(vec4, places);
UPDATE(vec4, motions);

FUNC void run(int slot) {
    vec4 place = load(places, slot);
    vec4 motion = load(motions, slot);
    store(motions, slot, place.w > real(0) ? vec4(nudged(vec3(motion), vec3(place)), motion.w) : motion);
}
