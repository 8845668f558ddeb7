// The gradient of the liquid's share of the room around each particle. It is normal to the free surface, and walls do
// not add to it, which makes the angle of contact a right one.
#include "sph/surface_terms.glsl"

OUTPUT(vec4, normals); // w: the gradient's size

PURE vec4 termOf(int slot, int other, Share share) {
    return slot == other ? vec4(vec3(real(0)), share.value) : vec4(share.slope, share.value);
}

#include "sph/sum_around.glsl"

FUNC void run(int slot) {
    vec4 place = load(places, slot);
    vec3 gradient = vec3(real(0));
    if (place.w > real(0)) {
        vec4 liquid = sumAround(slot);
        Room room;
        findRoom(vec3(place), 0, room);
        gravity = vec3(real(0));
        Share open = roomForLiquid(vec3(place), room);
        gradient = (vec3(liquid) - liquid.w / open.value * open.slope) / open.value;
    }
    store(normals, slot, vec4(gradient, length(gradient)));
}
