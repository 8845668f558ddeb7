// Removes the particles that are in a drain.
#include "common/columns.glsl"
#include "common/features.glsl"
#include "common/solids.glsl"

PARAM(int, drainCount); // They follow the walls in wallShapes.
PARAM(real, thinness);  // metres; a thinner drain is padded to this, so that one that lies on a wall reaches the liquid
UPDATE(vec4, places);
UPDATE(int, keys);

FUNC void run(int slot) {
    vec4 place = load(places, slot);
    int key = load(keys, slot);
    for (int drain = wallCount; drain < wallCount + drainCount; ++drain) {
        Slab slab = slabOfWall(drain, vec3(place));
        if (slab.plane.w < real(0.5) * max(thinness - slab.thickness, real(0))) {
            place.w = real(0);
            key = vacantKey();
        }
    }
    store(places, slot, place);
    store(keys, slot, key);
}
