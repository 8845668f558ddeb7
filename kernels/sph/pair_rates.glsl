// Each particle's acceleration and rate of compression from the particles that it sees.
#include "sph/pairs.glsl"

OUTPUT(vec4, rates);

// For the tuned schedules: whether a particle is close enough to a group's leader, and in its column, to be served by
// the same search. Spray is not, and a search around all of it would be wasted.
FUNC bool sharesCandidates(int column, vec3 leader, int key, vec3 position) {
    return key < (column + 1) * gridSize.x && abs(position.x - leader.x) < real(2) * support;
}

FUNC void run(int slot) {
    feelGravity();
    store(rates, slot, sumPairs(particleAt(slot)) * rateScale);
}
