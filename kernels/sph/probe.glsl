// Samples the liquid at points, which may lie on a wall, from the particles that each point sees.
#include "common/neighbors.glsl"
#include "common/shapes.glsl"
#include "common/walls.glsl"
#include "common/sight.glsl"
#include "common/between.glsl"
#include "sph/formulas.glsl"
#include "sph/wall_shade.glsl"

PARAM(real, support);
PARAM(real, restDensity);
PARAM(real, soundSpeed);
INPUT(vec4, probes);
OUTPUT(vec4, samples); // x: the share of the surroundings that is liquid; y: its pressure

FUNC real roomForLiquid(vec3 point, INOUT(Room) room) {
    Wetness wetness;
    for (int k = 0; k < room.count; ++k) {
        wetness.of[k] = real(1);
    }
    return openShare(room, wetness, shadeOfSolids(point, room, wetness, 0, 1)).value;
}

// Each particle's pressure is carried to the point along the hydrostatic gradient (Adami, Hu and Adams 2012), so a
// one-sided average at a wall has no bias.
FUNC vec2 weighParticle(int slot, vec3 point, INOUT(Room) room) {
    vec4 place = placeBetween(slot);
    vec3 offset = vec3(place) - point;
    if (!isInSight(support, offset)) {
        return vec2(real(0));
    }
    real separation = max(length(offset), wayBetween(room, point, vec3(place)).w);
    real compression = motionBetween(slot).w;
    real pressure = restDensity * (soundSpeed * soundSpeed * scaledPressure(compression) - dot(gravity, offset));
    return place.w / (real(1) + compression) * wendland(separation, real(1) / support) * vec2(real(1), pressure);
}

FUNC void run(int index) {
    vec3 point = vec3(load(probes, index));
    Room room;
    findRoom(point, 0, room);
    vec2 sum = vec2(real(0));
    real radius = real(1.05) * support; // the keys date from the step's start
    ivec4 block = columnsNear(point, point, radius);
    for (int column = 0; column < block.w; ++column) {
        ivec2 slots = runInBlock(point, point, radius, block, column);
        for (int j = slots.x; j < slots.y; ++j) {
            sum += weighParticle(j, point, room);
        }
    }
    real pressure = sum.x > real(0) ? sum.y / sum.x : real(0);
    store(samples, index, vec4(sum.x * normalisation / roomForLiquid(point, room), pressure, real(0), real(0)));
}
