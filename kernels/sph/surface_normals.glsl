// The free surface's inward normal, from the gradient of the liquid's share of the room. Walls do not add to it.
#include "sph/surface_terms.glsl"

OUTPUT(vec4, normals); // w: the gradient's size, which is zero within the liquid

// A gradient of less than this, times the support, is the particles' disorder. At the surface it is over 1.
CONSTANT real disorder = real(0.05);

PURE vec4 termOf(Sighting seen) {
    return vec4(seen.share.slope, seen.share.value);
}

#include "sph/sum_around.glsl"

FUNC void run(int slot) {
    vec4 place = load(places, slot);
    vec4 normal = vec4(real(0));
    if (place.w > real(0)) {
        gravity = vec3(real(0));
        vec4 liquid = sumAround(slot);
        Room room;
        findRoom(vec3(place), 0, room);
        Share open = roomForLiquid(vec3(place), room);
        vec3 gradient = vec3(liquid) - liquid.w / open.value * open.slope;
        real size = length(gradient);
        normal = vec4(gradient / max(size, real(1e-20)), size * saturate(size * wallReach / disorder - real(1)));
    }
    store(normals, slot, normal);
}
