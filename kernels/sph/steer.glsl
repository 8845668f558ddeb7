// For one support downstream of a running emitter, liquid keeps the emitter's velocity and takes the pressure of what
// is around it. To that surrounding liquid the emitter is a source of volume, so an inflow under water raises the
// level.
#include "common/features.glsl"
#include "common/neighbors.glsl"
#include "common/solids.glsl"
#include "common/sight.glsl"
#include "sph/formulas.glsl"
#include "common/clock.glsl"
#include "liquid/nozzles.glsl"

PARAM(real, secondsPerTick);
PARAM(real, spacing);
PARAM(real, normalisation);
LOOKUP(ivec4, clockState);
INPUT(vec4, places);
INPUT(vec4, motions);
UPDATE(vec4, nextMotions);
UPDATE(vec4, moves);

FUNC real compressionAround(int emitter, vec3 point, INOUT(Room) room) {
    vec2 sum = vec2(real(0), real(0.02) / normalisation); // A stray drop does not set the pressure.
    ivec4 block = columnsNear(point, point, wallReach);
    for (int column = 0; column < block.w; ++column) {
        ivec2 slots = runInBlock(point, point, wallReach, block, column);
        for (int j = slots.x; j < slots.y; ++j) {
            vec4 other = load(places, j);
            if (isInSight(wallReach, vec3(other) - point) && !isInNozzle(emitter, vec3(other), wallReach) &&
                wayBetween(room, point, vec3(other)).w == real(0)) {
                sum += other.w * wendland(length(vec3(other) - point), real(1) / wallReach) *
                       vec2(load(motions, j).w, real(1));
            }
        }
    }
    return max(sum.x / sum.y, real(0));
}

// The rate of compression that makes up for the receding end of the streams.
FUNC real sourceAt(int emitter, vec3 point, INOUT(Room) room) {
    vec2 at = vec2(nozzlePoint(emitter, point));
    vec2 reach = wallReach / vec2(length(nozzleRow(emitter, 1)), length(nozzleRow(emitter, 2)));
    ivec2 first = max(ivec2(at - reach), ivec2(0));
    ivec2 last = min(ivec2(at + reach), ivec2(nozzleEntry(emitter, 0), nozzleEntry(emitter, 1)) - 1);
    real sum = real(0);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            vec3 source = streamSource(emitter, ivec2(x, y));
            if (hasStream(emitter, ivec2(x, y)) && wayBetween(room, point, source).w == real(0)) {
                sum += wendland(length(source - point), real(1) / wallReach);
            }
        }
    }
    return sum * normalisation * nozzleRow(emitter, 3).w;
}

// Liquid that is about to strike a wall is let go.
FUNC bool isBlocked(INOUT(Room) room, vec3 velocity) {
    bool blocked = false;
    for (int k = 0; k < room.count; ++k) {
        blocked = blocked || room.plane[k].w < real(-0.6) * wallReach * dot(vec3(room.plane[k]), normalize(velocity));
    }
    return blocked;
}

FUNC void run(int slot) {
    vec3 position = vec3(load(places, slot));
    vec4 next = load(nextMotions, slot);
    vec4 move = load(moves, slot);
    real dt = real(nextStepTicks(load(clockState, 0))) * secondsPerTick;
    for (int emitter = 0; emitter < emitterCount && load(places, slot).w > real(0) && dt > real(0); ++emitter) {
        if (!isRunning(emitter) || abs(nozzlePoint(emitter, position).z) >= wallReach) {
            continue;
        }
        Room room;
        findRoom(position, 0, room);
        vec3 velocity = vec3(nozzleRow(emitter, 3));
        if (!isInNozzle(emitter, position, wallReach)) {
            next.w += dt * sourceAt(emitter, position, room);
        } else if (!isBlocked(room, velocity)) {
            next = vec4(velocity, compressionAround(emitter, position, room));
            move = vec4(dt * velocity, real(0));
            if (room.count > 0) {
                real leeway = sharpenMeshes(room, position, meshSight * spacing);
                move = vec4(confineAmongSolids(room, position, vec3(move), dt, wallMargin * spacing, leeway), real(0));
            }
        }
    }
    store(nextMotions, slot, next);
    store(moves, slot, move);
}
