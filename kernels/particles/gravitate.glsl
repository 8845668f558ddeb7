// Adds a part of all-pairs gravity. The bodies lie in tiles around a ring, and a launch takes the pairs of tiles that
// are some distances apart, either way round. So a launch is short, and holds both halves of each of its pairs.
#include "particles/pull.glsl"

CONSTANT int tileSize = 1024;

PARAM(int, bodyCount);
PARAM(int, firstDistance);
PARAM(int, endDistance); // at most one more than half of the tiles
PARAM(real, squaredSoftening);
INPUT(vec4, masses);
UPDATE(vec4, pulls);

FUNC int tileCount() {
    return (bodyCount - 1) / tileSize + 1;
}

// The tile at a distance from another. Backward, it is -1 where both ways lead to the same tile.
FUNC int tileAt(int tile, int ringDistance, bool backward) {
    if (backward && 2 * ringDistance % tileCount() == 0) {
        return -1;
    }
    return (tile + (backward ? tileCount() - ringDistance : ringDistance)) % tileCount();
}

// The bodies [x, y) that a body meets in a turn, of which each distance has two.
FUNC ivec2 partnersOf(int body, int turn) {
    int tile = tileAt(body / tileSize, turn / 2, turn % 2 == 1);
    return tile < 0 ? ivec2(0) : ivec2(tile * tileSize, min((tile + 1) * tileSize, bodyCount));
}

FUNC vec3 pullOf(vec4 other, vec3 position) {
    vec3 apart = vec3(other) - position;
    return (other.w * softInverseCube(apart, squaredSoftening)) * apart;
}

FUNC void run(int body) {
    vec3 position = vec3(load(masses, body));
    vec4 pull = load(pulls, body);
    for (int turn = 2 * firstDistance; turn < 2 * endDistance; ++turn) {
        ivec2 others = partnersOf(body, turn);
        vec3 sum = vec3(real(0)); // A sum for each tile rounds less than one for all.
        for (int other = others.x; other < others.y; ++other) {
            sum += pullOf(load(masses, other), position);
        }
        pull += vec4(sum, real(0));
    }
    store(pulls, body, pull);
}
