// The particles at a moment within the last step, for outputs. Both ends of the step are in the same order.

PARAM(real, blend); // 0 at the step's start, 1 at its end
INPUT(vec4, startPlaces);
INPUT(vec4, startMotions);
INPUT(vec4, endPlaces);
INPUT(vec4, endMotions);

// A particle that the step removed counts as gone throughout it.
FUNC vec4 placeBetween(int slot) {
    vec4 last = load(endPlaces, slot);
    return vec4(mix(vec3(load(startPlaces, slot)), vec3(last), blend), last.w);
}

FUNC vec4 motionBetween(int slot) {
    return mix(load(startMotions, slot), load(endMotions, slot), blend);
}
