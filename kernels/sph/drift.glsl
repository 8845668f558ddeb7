// Moves the particles, removes those that have left through an open face, and gives each its key for the next sort.
#include "common/columns.glsl"

PARAM(vec3, keepLow);
PARAM(vec3, keepHigh);
INPUT(vec4, places);
INPUT(vec4, moves);
INPUT(vec4, carries); // what rounding has withheld from each position; without it slow water would freeze
OUTPUT(vec4, nextPlaces);
OUTPUT(vec4, nextCarries);
OUTPUT(int, keys);
OUTPUT(real, speeds);

FUNC void run(int slot) {
    vec4 place = load(places, slot);
    vec4 move = load(moves, slot);
    vec3 owed = vec3(move) + vec3(load(carries, slot));
    vec3 position = vec3(place) + owed;
    bool kept = place.w > real(0) && position == clamp(position, keepLow, keepHigh);
    store(nextPlaces, slot, vec4(position, kept ? place.w : real(0)));
    store(nextCarries, slot, vec4(owed - (position - vec3(place)), real(0)));
    store(keys, slot, kept ? keyOf(cellOf(position)) : vacantKey());
    store(speeds, slot, move.w);
}
