// Nudges the fluid around a finger, whose velocity is in cells a step.
#include "lbm/lattice.glsl"
#include "common/finger.glsl"

UPDATE(vec4, stirred);

FUNC void run(int element) {
    vec4 flow = load(stirred, element);
    store(stirred, element, vec4(nudged(vec3(flow), centerOf(cellAt(element))), flow.w));
}
