// Advances velocity and compression by one step, with the walls' part, and says how far each particle moves.
#include "common/clock.glsl"
#include "common/neighbors.glsl"
#include "common/shapes.glsl"
#include "common/walls.glsl"
#include "common/sight.glsl"
#include "sph/formulas.glsl"
#include "sph/wall_shade.glsl"
#include "sph/wetness.glsl"

PARAM(real, secondsPerTick);
PARAM(real, soundSpeed);
PARAM(real, normalFriction); // 2 (dimensions + 2) times the liquid's viscosity, artificial or not
PARAM(real, shearFriction);  // the same with its physical viscosity, for walls without slip
PARAM(real, tangentAxes);    // dimensions - 1
LOOKUP(ivec4, clockState);
INPUT(vec4, motions);
INPUT(vec4, rates);
INPUT(vec4, lastRates);
OUTPUT(vec4, nextMotions);
OUTPUT(vec4, moves); // displacement, and the compression that walls have added

// Viscous drag of one wall, by backward Euler, with the velocity taken as linear through zero on the wall.
FUNC vec3 dragAlong(vec3 velocity, vec4 plane, vec4 profile, bool noSlip, real exposure) {
    real scale = exposure / max(plane.w, real(0.1) * spacing);
    vec3 across = dot(velocity, vec3(plane)) * vec3(plane);
    real acrossRate = scale * normalFriction * (profile.y - tangentAxes * profile.w);
    real alongRate = noSlip ? scale * shearFriction * profile.w : real(0);
    return across / (real(1) + acrossRate) + (velocity - across) / (real(1) + alongRate);
}

// The walls push along `normal` with the particle's own pressure, and moving against them compresses it. The two are
// solved together by backward Euler, which is stable in any corner. A wall never pulls.
FUNC vec4 pressAgainst(vec4 motion, vec3 normal, real dt) {
    real stiffness = dt * soundSpeed * soundSpeed;
    real compression = motion.w - dt * dot(normal, vec3(motion));
    if (compression <= real(0)) {
        return vec4(vec3(motion), max(compression, min(motion.w, real(0))));
    }
    compression /= real(1) + dt * stiffness * dot(normal, normal);
    return vec4(vec3(motion) + stiffness * compression * normal, compression);
}

FUNC vec4 advanceNearWalls(vec3 position, vec4 motion, vec4 rate, real dt, INOUT(Room) room, INOUT(real) pressed) {
    Wetness wetness;
    findWetness(position, room, wetness);
    Share open = openShare(position, room, wetness);
    vec4 next = motion + dt * ((rate + vec4(open.lever, real(0))) / open.value + vec4(gravity, real(0)));
    real unpressed = next.w;
    next = pressAgainst(next, real(2) * (real(1) + motion.w) / open.value * open.slope, dt);
    pressed = next.w - unpressed;
    vec3 velocity = vec3(next);
    for (int k = 0; k < room.count; ++k) {
        vec4 profile = profileAt(room.plane[k].w);
        real exposure = dt * wetness.of[k] / (real(1) - wetness.of[k] * profile.x);
        velocity = dragAlong(velocity, room.plane[k], profile, isNoSlip(room.wall[k]), exposure);
    }
    return vec4(velocity, next.w);
}

// Takes from a velocity what would carry it into a wall that the move has run up against.
PURE vec3 stopAtWalls(INOUT(Room) room, vec3 velocity, vec3 move, real margin) {
    for (int k = 0; k < room.count; ++k) {
        vec3 normal = vec3(room.plane[k]);
        if (room.plane[k].w + dot(move, normal) < margin) {
            velocity -= min(dot(velocity, normal), real(0)) * normal;
        }
    }
    return velocity;
}

FUNC void run(int slot) {
    ivec4 state = load(clockState, 0);
    vec4 place = load(places, slot);
    vec4 motion = load(motions, slot);
    if (nextStepTicks(state) == 0 || place.w == real(0)) {
        store(nextMotions, slot, motion);
        store(moves, slot, vec4(real(0)));
        return;
    }
    real dt = real(nextStepTicks(state)) * secondsPerTick;

    // Second-order Adams-Bashforth for a varying step, so that a step needs one pass over the pairs.
    vec4 rate = load(rates, slot);
    if (lastStepTicks(state) > 0) {
        rate += (rate - load(lastRates, slot)) * (real(nextStepTicks(state)) / real(2 * lastStepTicks(state)));
    }

    real pressed = real(0);
    Room room;
    findRoom(vec3(place), 0, room);
    vec4 next = motion + dt * (rate + vec4(gravity, real(0)));
    vec3 move = real(0.5) * dt * (vec3(motion) + vec3(next));
    if (room.count > 0) {
        real margin = real(0.15) * spacing;
        next = advanceNearWalls(vec3(place), motion, rate, dt, room, pressed);
        move = real(0.5) * dt * (vec3(motion) + vec3(next));
        next = vec4(stopAtWalls(room, vec3(next), move, margin), next.w);
        move = confine(room, move, margin);
    }
    store(nextMotions, slot, next);
    store(moves, slot, vec4(isSane(next, soundSpeed) ? move : vec3(real(0)), pressed));
}
