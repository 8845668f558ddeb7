// Samples the liquid at points, which may lie on a wall, from the particles that each point sees.
#include "common/clock.glsl"
#include "common/features.glsl"
#include "common/frame.glsl"
#include "common/neighbors.glsl"
#include "common/solids.glsl"
#include "common/sight.glsl"
#include "common/between.glsl"
#include "sph/formulas.glsl"
#include "sph/wall_shade.glsl"

PARAM(real, support);
PARAM(real, restDensity);
PARAM(real, soundSpeed);
INPUT(vec4, probes);   // w: 1 to sample the velocity, and 0 the pressure
OUTPUT(vec4, samples); // xyz: that velocity, or x: that pressure; w: the share of the surroundings that is liquid

// Each particle's pressure is carried to the point along the hydrostatic gradient (Adami, Hu and Adams 2012), so a
// one-sided average at a wall has no bias.
FUNC vec4 weighParticle(int slot, vec3 point, bool forVelocity, INOUT(Room) room) {
    vec4 place = placeBetween(slot);
    vec3 offset = vec3(place) - point;
    if (!isInSight(support, offset)) {
        return vec4(real(0));
    }
    real separation = max(length(offset), wayBetween(room, point, vec3(place)).w);
    vec4 motion = motionBetween(slot);
    real compression = motion.w;
    real pressure = restDensity * (soundSpeed * soundSpeed * scaledPressure(compression) - dot(gravity, offset));
    real weight = place.w / (real(1) + compression) * wendland(separation, real(1) / support);
    return weight * vec4(forVelocity ? vec3(motion) : vec3(pressure), real(1));
}

FUNC vec4 weighParticles(vec3 point, bool forVelocity) {
    Room room;
    findRoom(point, faceCount, room);
    vec4 sum = vec4(real(0));
    real radius = real(1.05) * support; // the keys date from the step's start
    ivec4 block = columnsNear(point, point, radius);
    for (int column = 0; column < block.w; ++column) {
        ivec2 slots = runInBlock(point, point, radius, block, column);
        for (int j = slots.x; j < slots.y; ++j) {
            sum += weighParticle(j, point, forVelocity, room);
        }
    }
    return sum;
}

FUNC void run(int index) {
    vec3 point = vec3(load(probes, index));
    gravity = restingPart(apparentGravity(point, vec3(real(0))));
    Room room;
    findRoom(point, 0, room);
    bool isCovered = room.count > 0 && bodyOf(room.wall[0]) >= 0 && room.plane[0].w < real(-0.5) * latticePitch.x;
    vec4 sum = vec4(real(0));
    for (int image = 0; image < imageCount && !isCovered; ++image) {
        vec4 at = imageOf(point, image, support);
        if (at.w > real(0)) {
            sum += weighParticles(vec3(at), load(probes, index).w > real(0));
        }
    }
    vec3 mean = sum.w > real(0) ? vec3(sum) / sum.w : vec3(real(0));
    store(samples, index, vec4(mean, sum.w * normalisation / roomForLiquid(point, room).value));
}
