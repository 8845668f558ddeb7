// The velocity at a moment within the last step. Needs nodes.glsl.

PARAM(real, blend); // 0 at the step's start, 1 at its end
INPUT(vec4, lastVelocities);
INPUT(vec4, velocities);

FUNC real speedAt(ivec3 node, int axis) {
    int index = nodeIndex(node);
    return mix(along(vec3(load(lastVelocities, index)), axis), along(vec3(load(velocities, index)), axis), blend);
}

FUNC vec3 lowerSpeeds(ivec3 cell) {
    return vec3(speedAt(cell, 0), speedAt(cell, 1), speedAt(cell, 2));
}

FUNC vec3 upperSpeeds(ivec3 cell) {
    return vec3(speedAt(cell + unit(0), 0), speedAt(cell + unit(1), 1), speedAt(cell + unit(2), 2));
}

FUNC vec3 velocityIn(ivec3 cell) {
    ivec3 within = fitted(cell, cells);
    return real(0.5) * (lowerSpeeds(within) + upperSpeeds(within));
}

FUNC vec3 vorticityIn(ivec3 cell) {
    vec3 sum = vec3(real(0));
    for (int axis = 0; axis < 3; ++axis) {
        sum += cross(vec3(unit(axis)) / pitch, velocityIn(cell + unit(axis)) - velocityIn(cell - unit(axis)));
    }
    return real(0.5) * sum;
}
