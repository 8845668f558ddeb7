// Readies a step's sum of pulls: where each mass is at the step's middle, and G times that mass.

PARAM(real, timeStep);
PARAM(real, strengthPerVolume); // G times the density
INPUT(vec4, places);
INPUT(vec4, motions);
OUTPUT(vec4, masses);
OUTPUT(vec4, pulls);

FUNC void run(int slot) {
    vec4 place = load(places, slot);
    vec3 middle = vec3(place) + real(0.5) * timeStep * vec3(load(motions, slot));
    store(masses, slot, vec4(middle, strengthPerVolume * place.w));
    store(pulls, slot, vec4(real(0)));
}
