// Copies places and motions into sorted order, and brings back what has crossed a periodic face.
#include "common/periodic.glsl"

INPUT(int, order);
INPUT(vec4, places);
INPUT(vec4, motions);
OUTPUT(vec4, sortedPlaces);
OUTPUT(vec4, sortedMotions);

FUNC void run(int slot) {
    int source = load(order, slot);
    vec4 place = load(places, source);
    store(sortedPlaces, slot, vec4(wrapped(vec3(place)), place.w));
    store(sortedMotions, slot, load(motions, source));
}
