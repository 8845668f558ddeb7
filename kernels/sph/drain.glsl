// Removes the particles that are in a drain.
#include "common/columns.glsl"
#include "common/features.glsl"
#include "common/solids.glsl"
#include "liquid/drains.glsl"

UPDATE(vec4, places);
UPDATE(int, keys);

FUNC void run(int slot) {
    vec4 place = load(places, slot);
    bool isGone = isDrained(vec3(place));
    store(places, slot, vec4(vec3(place), isGone ? real(0) : place.w));
    store(keys, slot, isGone ? vacantKey() : load(keys, slot));
}
