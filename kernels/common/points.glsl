// Writes the vertices that the renderer draws: position and speed. A vacant slot has a negative speed.
#include "common/between.glsl"

PARAM(int, showsMotions); // instead
OUTPUT(fvec4, vertices);

FUNC void run(int slot) {
    vec4 place = placeBetween(slot);
    vec4 motion = motionBetween(slot);
    vec4 vertex = vec4(vec3(place), place.w > real(0) ? length(vec3(motion)) : real(-1));
    store(vertices, slot, fvec4(showsMotions != 0 ? motion : vertex));
}
