// A simulation runs in its tank's frame. Where the tank moves, the host samples that motion ahead, once for each
// longest step, into a ring. Needs clock.glsl and features.glsl.
#include "common/periodic.glsl"

PARAM(vec3, steadyGravity);
// Three each: gravity less the acceleration of the tank's centre, its angular velocity, and its angular acceleration.
LOOKUP(vec4, frameSamples);
LOOKUP(ivec4, clockState);

CONSTANT int frameRingSize = 4096;

// One of the three, at the middle of the next step.
FUNC vec3 frameQuantity(int which) {
    ivec4 state = load(clockState, 0);
    int ticks = state.x + nextStepTicks(state) / 2; // The higher bits are whole turns of the ring.
    int before = ticks / longestStepTicks;
    return vec3(mix(load(frameSamples, 3 * (before % frameRingSize) + which),
                    load(frameSamples, 3 * ((before + 1) % frameRingSize) + which),
                    real(ticks % longestStepTicks) / real(longestStepTicks)));
}

FUNC vec3 gravityAtCenter() {
    return has(movingTank) ? frameQuantity(0) : steadyGravity;
}

// With the Euler, centrifugal and Coriolis accelerations.
FUNC vec3 apparentGravity(vec3 position, vec3 velocity) {
    if (!has(movingTank)) {
        return steadyGravity;
    }
    vec3 turning = frameQuantity(1);
    return frameQuantity(0) - cross(frameQuantity(2), position) -
           cross(turning, cross(turning, position) + real(2) * velocity);
}
