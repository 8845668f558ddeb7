// What the kick shares with the weighing of solids, which accounts for it afterwards.
#include "common/clock.glsl"
#include "common/features.glsl"
#include "common/frame.glsl"
#include "common/neighbors.glsl"
#include "common/solids.glsl"
#include "common/sight.glsl"
#include "sph/formulas.glsl"
#include "sph/wall_shade.glsl"
#include "sph/wetness.glsl"

PARAM(real, secondsPerTick);
PARAM(real, soundSpeed);
PARAM(real, normalFriction); // 2 (dimensions + 2) times the liquid's viscosity, artificial or not
PARAM(real, shearFriction);  // the same with its physical viscosity, for walls without slip
PARAM(real, tangentAxes);    // dimensions - 1

// The share of the step at which the rates are taken. Pairs and walls nearly cancel, so they must share it: if the
// walls led, sound would grow in a narrow tank. One half is second order, and the little more damps sound.
CONSTANT real lookAhead = real(0.6);

// Viscous drag of plane k, by backward Euler, with the velocity taken as linear through the wall's own.
FUNC vec3 draggedBy(INOUT(Room) room, int k, real wetness, vec3 position, vec3 velocity, real dt) {
    vec4 plane = room.plane[k];
    vec4 profile = profileAt(plane.w);
    real scale = dt * wetness / (real(1) - wetness * profile.x) / max(plane.w, real(0.1) * spacing);
    vec3 wall = planeVelocity(room, k, position);
    vec3 across = dot(velocity - wall, vec3(plane)) * vec3(plane);
    real acrossRate = scale * normalFriction * (profile.y - tangentAxes * profile.w);
    real alongRate = isNoSlip(room.wall[k]) ? scale * shearFriction * profile.w : real(0);
    return wall + across / (real(1) + acrossRate) + (velocity - wall - across) / (real(1) + alongRate);
}
