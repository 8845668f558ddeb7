// Gives each sphere its key for the sort.
#include "common/columns.glsl"

INPUT(vec4, places);
OUTPUT(int, keys);

FUNC void run(int slot) {
    vec4 place = load(places, slot);
    store(keys, slot, place.w > real(0) ? keyOf(cellOf(vec3(place))) : vacantKey());
}
