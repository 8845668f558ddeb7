// Each particle's volume if its centre is within a region, ready to be summed.
#include "common/between.glsl"
#include "common/features.glsl"
#include "common/solids.glsl"

PARAM(int, region); // its place in wallShapes, after the walls
OUTPUT(real, terms);

FUNC void run(int slot) {
    vec4 place = placeBetween(slot);
    bool within = place.w > real(0) && planeOfWall(region, vec3(place)).w < real(0);
    store(terms, slot, within ? place.w / (real(1) + motionBetween(slot).w) : real(0));
}
