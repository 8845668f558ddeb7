// The particles at a moment within the last step, for outputs. Both ends of the step are in the same order.
//
// A particle is two vec4: its place (position, volume at rest) and its motion (velocity, and either a liquid's
// compression or the steps that it has left to live). A slot whose volume is zero is vacant.

PARAM(real, blend); // 0 at the step's start, 1 at its end
PARAM(int, isLiquid);
INPUT(vec4, startPlaces);
INPUT(vec4, startMotions);
INPUT(vec4, endPlaces);
INPUT(vec4, endMotions);

// A particle that was born again stays where it died until the step ends; it never lies on the way between.
FUNC real blendOf(int slot) {
    bool reborn = isLiquid == 0 && load(endMotions, slot).w > load(startMotions, slot).w;
    return reborn ? step(real(1), blend) : blend;
}

// A particle that the step removed counts as gone throughout it.
FUNC vec4 placeBetween(int slot) {
    vec4 last = load(endPlaces, slot);
    return vec4(mix(vec3(load(startPlaces, slot)), vec3(last), blendOf(slot)), last.w);
}

FUNC vec4 motionBetween(int slot) {
    return mix(load(startMotions, slot), load(endMotions, slot), blendOf(slot));
}
