// Each particle's term in the statistics, ready to be reduced.
#include "common/between.glsl"

CONSTANT int tallySpeed = 0;
CONSTANT int tallyEnergy = 1; // kinetic, over rest density
CONSTANT int tallyVolume = 2;

PARAM(int, quantity);
OUTPUT(real, terms);
OUTPUT(int, present);

FUNC void run(int slot) {
    real restVolume = placeBetween(slot).w;
    vec4 motion = motionBetween(slot);
    real term = isLiquid != 0 ? restVolume / (real(1) + motion.w) : restVolume;
    if (quantity == tallySpeed) {
        term = length(vec3(motion));
    } else if (quantity == tallyEnergy) {
        term = real(0.5) * restVolume * dot(vec3(motion), vec3(motion));
    }
    store(terms, slot, restVolume > real(0) ? term : real(0));
    store(present, slot, restVolume > real(0) ? 1 : 0);
}
