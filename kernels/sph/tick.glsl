// Ends a step: advances the clock and chooses the next step's length.
#include "common/clock.glsl"

PARAM(real, soundSpeed);
PARAM(real, acousticTicks); // the step that sound allows in liquid at rest; viscosity may allow less
LOOKUP(real, topSpeed);
UPDATE(ivec4, clockState);

// Zero, which stops the clock, once the run has blown up.
FUNC int stableTicks(real speed) {
    if (!(speed < soundSpeed)) {
        return 0;
    }
    return int(min(acousticTicks / (real(1) + speed / soundSpeed), real(longestStepTicks)));
}

FUNC void run(int element) {
    store(clockState, element, tickClock(load(clockState, element), stableTicks(load(topSpeed, 0))));
}
