// Holds the particles that have just left an emitter to its velocity.
#include "common/clock.glsl"
#include "liquid/nozzles.glsl"

PARAM(real, reach);
INPUT(vec4, places);
UPDATE(vec4, motions);

FUNC void run(int slot) {
    vec4 place = load(places, slot);
    vec4 motion = load(motions, slot);
    for (int emitter = 0; emitter < emitterCount && place.w > real(0); ++emitter) {
        if (isRunning(emitter) && isInNozzle(emitter, vec3(place), reach)) {
            motion = vec4(vec3(nozzleRow(emitter, 3)), real(0));
        }
    }
    store(motions, slot, motion);
}
