// Each particle's term in the statistics, ready to be reduced.
#include "common/between.glsl"
#include "common/shapes.glsl"

CONSTANT int tallySpeed = 0;
CONSTANT int tallyEnergy = 1; // kinetic, over rest density
CONSTANT int tallyVolume = 2;
CONSTANT int tallyVolumeWithin = 3;

PARAM(int, quantity);
PARAM(int, regionKind); // the Shape of tallyVolumeWithin
PARAM(vec3, regionA);
PARAM(vec3, regionB);
PARAM(real, regionRadius);
OUTPUT(real, terms);
OUTPUT(int, present);

FUNC bool isWithin(vec3 position) {
    Shape region;
    region.kind = regionKind;
    region.a = regionA;
    region.b = regionB;
    region.radius = regionRadius;
    return nearestPlane(region, position).w < real(0);
}

FUNC void run(int slot) {
    real restVolume = placeBetween(slot).w;
    vec4 motion = motionBetween(slot);
    real term = isLiquid != 0 ? restVolume / (real(1) + motion.w) : restVolume;
    if (quantity == tallySpeed) {
        term = length(vec3(motion));
    } else if (quantity == tallyEnergy) {
        term = real(0.5) * restVolume * dot(vec3(motion), vec3(motion));
    } else if (quantity == tallyVolumeWithin && !isWithin(vec3(placeBetween(slot)))) {
        term = real(0);
    }
    store(terms, slot, restVolume > real(0) ? term : real(0));
    store(present, slot, restVolume > real(0) ? 1 : 0);
}
