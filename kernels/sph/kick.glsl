// Advances velocity and compression by one step, with the walls' part, and says how far each particle moves.
#include "sph/wall_terms.glsl"

INPUT(vec4, motions);
INPUT(vec4, rates);
INPUT(vec4, lastRates);
OUTPUT(vec4, nextMotions);
OUTPUT(vec4, moves); // displacement, and the compression that walls have added

LOCAL(vec3, pull); // all of the apparent gravity

// The walls push along `normal` with the particle's own pressure, and moving against them compresses it. The two are
// solved together, implicitly, which is stable in any corner. A wall never pulls.
FUNC vec4 pressAgainst(vec4 start, vec4 unpressed, vec3 normal, real sweep, real dt) {
    real stiffness = dt * soundSpeed * soundSpeed;
    real give = lookAhead * dt * stiffness * dot(normal, normal);
    real unopposed = unpressed.w - dt * (dot(normal, mix(vec3(start), vec3(unpressed), lookAhead)) - sweep);
    real pushing = max(mix(start.w, unopposed, lookAhead), real(0)) / (real(1) + lookAhead * give);
    return vec4(vec3(unpressed) + stiffness * pushing * normal,
                max(unopposed - give * pushing, min(unpressed.w, real(0))));
}

FUNC vec4 advanceNearWalls(vec3 position, vec4 motion, vec4 rate, real dt, INOUT(Room) room, INOUT(Wetness) wetness,
                           Share solids, INOUT(real) pressed) {
    Share open = openShare(room, wetness, solids);
    vec4 next = motion + dt * ((rate + vec4(open.lever, real(0))) / open.value + vec4(pull, real(0)));
    real unpressed = next.w;
    real scale = real(2) * (real(1) + motion.w) / open.value;
    next = pressAgainst(motion, next, scale * open.slope, scale * open.sweep, dt);
    pressed = next.w - unpressed;
    vec3 velocity = vec3(next);
    for (int k = 0; k < room.count; ++k) {
        velocity = draggedBy(room, k, wetness.of[k], position, velocity, dt);
    }
    return vec4(velocity, next.w);
}

// Takes from a velocity what would carry it into a wall that the move has run up against.
FUNC vec3 stopAtWalls(INOUT(Room) room, vec3 position, vec3 velocity, vec3 move, real dt, real margin) {
    for (int k = 0; k < room.count; ++k) {
        vec3 normal = vec3(room.plane[k]);
        vec3 wall = planeVelocity(room, k, position);
        if (room.plane[k].w + dot(move - dt * wall, normal) < margin) {
            velocity -= min(dot(velocity - wall, normal), real(0)) * normal;
        }
    }
    return velocity;
}

FUNC void advance(int slot, INOUT(Room) room, INOUT(Wetness) wetness, Share solids) {
    ivec4 state = load(clockState, 0);
    vec4 motion = load(motions, slot);
    if (nextStepTicks(state) == 0 || load(places, slot).w == real(0)) {
        store(nextMotions, slot, motion);
        store(moves, slot, vec4(real(0)));
        return;
    }
    real dt = real(nextStepTicks(state)) * secondsPerTick;

    // Adams-Bashforth for a varying step, so that a step needs one pass over the pairs.
    vec4 rate = load(rates, slot);
    if (lastStepTicks(state) > 0) {
        rate += (rate - load(lastRates, slot)) * (lookAhead * real(nextStepTicks(state)) / real(lastStepTicks(state)));
    }

    real pressed = real(0);
    vec4 next = motion + dt * (rate + vec4(pull, real(0)));
    vec3 move = real(0.5) * dt * (vec3(motion) + vec3(next));
    if (room.count > 0) {
        real margin = wallMargin * spacing;
        vec3 position = vec3(load(places, slot));
        next = advanceNearWalls(position, motion, rate, dt, room, wetness, solids, pressed);
        move = real(0.5) * dt * (vec3(motion) + vec3(next));
        real leeway = sharpenMeshes(room, position, meshSight * spacing);
        next = vec4(stopAtWalls(room, position, vec3(next), move, dt, margin), next.w);
        move = confineAmongSolids(room, position, move, dt, margin, leeway);
    }
    store(nextMotions, slot, next);
    store(moves, slot, vec4(isSane(next, soundSpeed) ? move : vec3(real(0)), pressed));
}

// Two programs may round a distance differently, so each pass of a schedule takes in more than the last left out.
CONSTANT real overlap = real(1.001);

// For the tuned schedules: the only face that a particle has within `reach`, of the walls from `firstWall` on.
CONSTANT int noWall = -1;
CONSTANT int moreThanAFace = -2;
FUNC int soleFaceNear(int slot, int firstWall, real reach) {
    vec3 position = vec3(load(places, slot));
    int face = noWall;
    for (int wall = firstWall; wall < wallCount && face != moreThanAFace; ++wall) {
        if (planeOfWall(wall, position).w < reach) {
            face = face == noWall && wall < faceCount ? wall : moreThanAFace;
        }
    }
    return face;
}

FUNC void feelGravity(int slot) {
    pull = apparentGravity(vec3(load(places, slot)), vec3(load(motions, slot)));
    gravity = restingPart(pull);
}

// Finds the walls around a particle, and returns the solids' shade from some rows, as shadeOfSolids() does.
FUNC Share survey(int slot, INOUT(Room) room, INOUT(Wetness) wetness, int firstRow, int rowStep) {
    vec4 place = load(places, slot);
    feelGravity(slot);
    soleSolid = 0;
    findRoom(vec3(place), place.w > real(0) ? 0 : wallCount, room);
    findWetness(vec3(place), room, wetness);
    return shadeOfSolids(vec3(place), room, wetness, firstRow, rowStep);
}

FUNC void run(int slot) {
    Room room;
    Wetness wetness;
    Share solids = survey(slot, room, wetness, 0, 1);
    advance(slot, room, wetness, solids);
}
