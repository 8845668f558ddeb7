// Writes the vertices that the renderer draws: position and speed. A vacant slot has a negative speed.
#include "common/between.glsl"

OUTPUT(fvec4, vertices);

FUNC void run(int slot) {
    vec4 place = placeBetween(slot);
    store(vertices, slot, fvec4(vec4(vec3(place), place.w > real(0) ? length(vec3(motionBetween(slot))) : real(-1))));
}
