// A finger that drags what is around it along.

PARAM(vec3, fingerAt);
PARAM(vec3, fingerLine); // a unit vector, or zero for a ball
PARAM(vec3, fingerVelocity);
PARAM(real, fingerRadius);

FUNC real gripAt(vec3 point) {
    vec3 offset = point - fingerAt;
    return saturate(real(2) - real(2) * length(offset - dot(offset, fingerLine) * fingerLine) / fingerRadius);
}

// A push that is felt once gives half of the difference, which keeps its sound wave weak.
FUNC vec3 nudged(vec3 velocity, vec3 point) {
    return mix(velocity, fingerVelocity, real(0.5) * gripAt(point));
}
