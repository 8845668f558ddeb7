// Ends a step among several ranks: drops the copies, which lacked neighbours, and marks what the next slabs will need.
#include "common/columns.glsl"
#include "common/periodic.glsl"
#include "sph/slab.glsl"

PARAM(vec2, lowSpan); // what each neighbour wants
PARAM(vec2, highSpan);
INPUT(vec4, startPlaces);
UPDATE(vec4, places);
UPDATE(int, keys);
UPDATE(real, speeds);
OUTPUT(int, marks);

FUNC int isWanted(vec4 place, vec2 span) {
    real at = dot(wrapped(vec3(place)), slabAxis);
    real turn = dot(period, slabAxis);
    return isInSpan(at, span) || isInSpan(at - turn, span) || isInSpan(at + turn, span) ? 1 : 0;
}

FUNC void run(int slot) {
    vec4 start = load(startPlaces, slot);
    vec4 place = load(places, slot);
    bool isKept = place.w > real(0) && isOwn(start);
    int mark = isKept ? isWanted(place, lowSpan) + 2 * isWanted(place, highSpan) + 4 : 0;
    store(places, slot, vec4(vec3(place), isKept ? place.w : real(0)));
    store(keys, slot, isKept ? load(keys, slot) : vacantKey());
    store(speeds, slot, isKept ? load(speeds, slot) : real(0));
    store(marks, slot, mark + (start.w > real(0) ? 8 : 0));
}
