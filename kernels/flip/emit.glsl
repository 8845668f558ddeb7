// Puts some layers of one emitter into vacant slots.
#include "common/clock.glsl"
#include "liquid/nozzles.glsl"

PARAM(int, source); // the emitter
PARAM(int, firstVacant);
PARAM(int, firstId);
PARAM(vec2, delays); // as shares of the step: until the first layer, and from each to the next
OUTPUT(vec4, places);
OUTPUT(vec4, motions);
OUTPUT(vec4, firstGradients);
OUTPUT(vec4, secondGradients);
OUTPUT(int, ids);

FUNC void run(int slot) {
    int rank = slot - firstVacant;
    int layer = rank / nozzleEntry(source, streamCountEntry);
    store(places, slot,
          vec4(streamStart(source, rank % nozzleEntry(source, streamCountEntry)), nozzleRow(source, 0).w));
    store(motions, slot, vec4(vec3(nozzleRow(source, 3)), delays.x + real(layer) * delays.y));
    store(firstGradients, slot, vec4(real(0)));
    store(secondGradients, slot, vec4(real(0)));
    store(ids, slot, firstId + rank);
}
