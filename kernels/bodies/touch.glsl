// The load on a free body from one wall, at the body's contact points. An element is a body times wallCount, plus a
// wall. Contact is inelastic: each step takes away a share of the speed of approach, and of the overlap.
#include "common/clock.glsl"
#include "common/features.glsl"
#include "common/solids.glsl"
#include "bodies/table.glsl"

PARAM(real, secondsPerTick);
PARAM(real, partingSpeed); // the fastest that an overlap is undone
PARAM(real, thinness);     // metres; a thinner wall is padded to this, so that no point steps through it
LOOKUP(ivec4, clockState);
OUTPUT(vec4, forces);
OUTPUT(vec4, moments); // about the body's centre

CONSTANT real brakingShare = real(0.4);
CONSTANT real overlapShare = real(0.1);
CONSTANT real slidingFriction = real(0.3);

FUNC vec3 contactPoint(int body, int index) {
    return bodyCenter(body) + turned(bodyTurn(body), vec3(load(bodyTable, index)));
}

// The normal, and the depth.
FUNC vec4 overlapAt(int wall, vec3 point) {
    Slab slab = slabOfWall(wall, point);
    real padding = wall < faceCount ? real(0) : real(0.5) * max(thinness - slab.thickness, real(0));
    return vec4(vec3(slab.plane), max(padding - slab.plane.w, real(0)));
}

// One over the mass that a push at a point meets.
FUNC real mobility(int body, vec3 point, vec3 direction) {
    if (body < 0 || body >= freeBodies) {
        return real(0);
    }
    vec3 arm = cross(point - bodyCenter(body), direction);
    return real(1) / bodyMass(body) + dot(arm, timesTensor(body, inverseInertiaRow, arm));
}

FUNC vec3 forceAt(int body, int wall, vec3 point, vec4 overlap, real dt) {
    int other = bodyOf(wall);
    vec3 normal = vec3(overlap);
    vec3 velocity = bodyVelocity(body, point) - wallVelocity(wall, point);
    vec3 slide = velocity - dot(velocity, normal) * normal;
    vec3 heading = slide / max(length(slide), real(1e-20));
    // Two free bodies each try their points on the other.
    real rate = (other >= 0 && other < freeBodies ? real(0.5) : real(1)) * brakingShare / dt;
    real push = rate * max(min(overlapShare * overlap.w / dt, partingSpeed) - dot(velocity, normal), real(0)) /
                (mobility(body, point, normal) + mobility(other, point, normal));
    real grip = rate * length(slide) / (mobility(body, point, heading) + mobility(other, point, heading));
    return push * normal - min(grip, slidingFriction * push) * heading;
}

FUNC void run(int element) {
    int body = element / wallCount;
    int wall = element % wallCount;
    real dt = real(max(lastStepTicks(load(clockState, 0)), 1)) * secondsPerTick;
    bool near = wall != bodyWall(body) &&
                planeOfWall(wall, bodyCenter(body)).w < bodyRadius(body) + (isMesh(wall) ? wallReach : thinness);
    ivec2 points = ivec2(load(bodyTable, tableRows * body + 1));
    vec3 force = vec3(real(0));
    vec3 moment = vec3(real(0));
    real depths = real(1e-30);
    for (int index = points.x; near && index < points.x + points.y; ++index) {
        vec3 point = contactPoint(body, index);
        vec4 overlap = overlapAt(wall, point);
        if (overlap.w > real(0)) {
            vec3 weighted = overlap.w * forceAt(body, wall, point, overlap, dt);
            force += weighted;
            moment += cross(point - bodyCenter(body), weighted);
            depths += overlap.w;
        }
    }
    store(forces, element, vec4(force / depths, real(0)));
    store(moments, element, vec4(moment / depths, real(0)));
}
