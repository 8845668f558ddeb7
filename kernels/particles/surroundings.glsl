// What acts on a particle whatever the others do: gravity, drag, attractors and walls.
#include "common/shapes.glsl"
#include "common/walls.glsl"
#include "particles/pull.glsl"

CONSTANT int mostAttractors = 64;

PARAM(real, timeStep);
PARAM(vec3, gravity);
PARAM(real, dragLoss); // tanh(drag timeStep / 2)
PARAM(real, squaredSoftening);
PARAM(int, attractorCount);
UNIFORM_BLOCK(attractors, mostAttractors); // position, and G times mass
PARAM(real, restitution);
PARAM(real, friction);
PARAM(real, wallMargin); // metres; how near a centre comes to a wall, so that rounding cannot take it through

FUNC vec3 fieldAt(vec3 position) {
    vec3 acceleration = gravity;
    for (int k = 0; k < attractorCount; ++k) {
        vec3 apart = vec3(attractors[k]) - position;
        acceleration += (attractors[k].w * softInverseCube(apart, squaredSoftening)) * apart;
    }
    return acceleration;
}

// Drag acts on the mean of the two velocities, which makes a free decay exact.
FUNC vec3 kicked(vec3 velocity, vec3 acceleration) {
    return (velocity * (real(1) - dragLoss) + timeStep * acceleration) / (real(1) + dragLoss);
}

// How far beyond a wall's margin a move ends.
FUNC real overshoot(vec4 plane, vec3 move) {
    return -dot(move, vec3(plane)) - max(plane.w - wallMargin, real(0));
}

// The speed off a wall at the step's end. The way in and back out is not what the step took, so its work is put right.
PURE real reboundSpeed(real approach, real pressing, real depth, real elasticity) {
    real squaredAtWall = max(approach * approach - real(2) * pressing * depth, real(0));
    return sqrt(max(elasticity * (elasticity * squaredAtWall - real(2) * pressing * depth), real(0)));
}

// Reflects a move and its velocity off the tangent planes of the walls, so that no wall is too thin to stop it.
FUNC vec3 bounce(vec3 position, vec3 move, INOUT(vec3) velocity, vec3 acceleration, real elasticity) {
    bool bounced = false;
    for (int wall = 0; wall < wallCount; ++wall) {
        vec4 plane = nearestPlane(wallShape(wall), position);
        real depth = overshoot(plane, move);
        if (depth > real(0)) {
            vec3 normal = vec3(plane);
            real approach = -dot(velocity, normal);
            real rebound = reboundSpeed(approach, -dot(acceleration, normal), depth, elasticity);
            vec3 slide = velocity + approach * normal;
            real braking = isNoSlip(wall) ? friction * max(approach + rebound, real(0)) : real(0);
            velocity = slide * (real(1) - saturate(braking / max(length(slide), real(1e-20)))) + rebound * normal;
            move += (real(1) + elasticity) * depth * normal;
            bounced = true;
        }
    }
    // In a sharp wedge, one wall can throw it through another.
    for (int wall = 0; bounced && wall < wallCount; ++wall) {
        if (overshoot(nearestPlane(wallShape(wall), position), move) > real(0.25) * wallMargin) {
            move = vec3(real(0));
        }
    }
    return move;
}
