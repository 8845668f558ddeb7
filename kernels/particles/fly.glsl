// Advances particles that do not touch by one step of leapfrog (drift, kick, drift), which is symplectic.
#include "particles/surroundings.glsl"

PARAM(int, hasPulls);
PARAM(real, lifeSteps); // zero where particles live for ever
INPUT(vec4, places);
INPUT(vec4, motions);
INPUT(vec4, pulls); // of the other particles, at the step's middle
INPUT(vec4, birthPlaces);
INPUT(vec4, birthMotions);
OUTPUT(vec4, nextPlaces);
OUTPUT(vec4, nextMotions);

FUNC void run(int slot) {
    vec4 place = load(places, slot);
    vec4 motion = load(motions, slot);
    vec3 acceleration = fieldAt(vec3(place) + real(0.5) * timeStep * vec3(motion));
    if (hasPulls != 0) {
        acceleration += vec3(load(pulls, slot));
    }
    vec3 velocity = kicked(vec3(motion), acceleration);
    vec3 move = real(0.5) * timeStep * (vec3(motion) + velocity);
    place += vec4(bounce(vec3(place), move, velocity, acceleration, restitution), real(0));
    motion = vec4(velocity, max(motion.w - real(1), real(0)));
    if (lifeSteps > real(0) && motion.w == real(0)) {
        place = load(birthPlaces, slot);
        motion = vec4(vec3(load(birthMotions, slot)), lifeSteps);
    }
    store(nextPlaces, slot, place);
    store(nextMotions, slot, motion);
}
