// Slows the liquid before a face that absorbs waves, more and more toward it, so that little is reflected.
#include "common/clock.glsl"

PARAM(vec3, lowEdge); // where the beaches begin
PARAM(vec3, highEdge);
PARAM(vec3, lowStrength); // the damping in a tick, over the square of the distance into each
PARAM(vec3, highStrength);
LOOKUP(ivec4, clockState);
INPUT(vec4, places);
UPDATE(vec4, motions);

FUNC void run(int slot) {
    vec3 low = max(lowEdge - vec3(load(places, slot)), real(0));
    vec3 high = max(vec3(load(places, slot)) - highEdge, real(0));
    real damping =
        real(nextStepTicks(load(clockState, 0))) * (dot(low * low, lowStrength) + dot(high * high, highStrength));
    vec4 motion = load(motions, slot);
    store(motions, slot, vec4(vec3(motion) / (real(1) + damping), motion.w));
}
