// From the particles, which are sorted by cell, to a node: the velocities on its faces, and the share of liquid around
// its cell's centre. No particle counts through a wall.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "common/periodic.glsl"
#include "flip/affine.glsl"
#include "flip/levels.glsl"
#include "flip/view.glsl"

INPUT(int, cellStarts);
INPUT(vec4, places);
INPUT(vec4, motions);
INPUT(int, order); // The gradients are not sorted.
INPUT(vec4, firstGradients);
INPUT(vec4, secondGradients);
OUTPUT(vec4, gathered);

// Sums over particles.
struct Haul {
    vec4 volumes; // on the three faces, and at the centre
    vec4 momenta; // on the faces, and the volume in the wide tent at the centre
};

// A tent over all of the cells around. Its share is less noisy, and its surface less sharp.
CONSTANT real wide = real(1.5);

// The offset is in cells.
PURE vec3 tentsAt(vec3 offset, real width) {
    return max(width - abs(offset), real(0)) * (real(1) / (width * width));
}

// The narrow one and the wide one.
FUNC vec2 centralWeights(vec3 offset) {
    vec3 narrow = tentsAt(offset, real(1));
    vec3 broad = tentsAt(offset, wide);
    return vec2(narrow.x * narrow.y * narrow.z, broad.x * (cells.y > 1 ? broad.y : real(1)) * broad.z);
}

// The nine rows of cells around a node, and at a periodic face the nine cells across it.
FUNC int runCountOf(ivec3 node) {
    return lowKinds.x == periodicKind && (node.x == 0 || node.x == cells.x - 1) ? 18 : 9;
}

FUNC ivec2 slotsOfRun(ivec3 node, int index) {
    ivec3 row = ivec3(0, node.y + index % 3 - 1, node.z + (index / 3) % 3 - 1);
    if (isBeyond(row) || (cells.y == 1 && row.y != 0)) {
        return ivec2(0);
    }
    int first = indexIn(cells, fitted(row, cells));
    ivec2 span = index < 9 ? ivec2(max(node.x - 1, 0), min(node.x + 1, cells.x - 1)) : ivec2(cells.x - 1 - node.x);
    return ivec2(load(cellStarts, first + span.x), load(cellStarts, first + span.y + 1));
}

FUNC bool hasParticlesAround(ivec3 node) {
    int count = 0;
    for (int index = 0; index < runCountOf(node); ++index) {
        ivec2 slots = slotsOfRun(node, index);
        count += slots.y - slots.x;
    }
    return count > 0;
}

// The offset is from the cell's centre. Each particle counts a little on each face, so that none is left without.
FUNC void addParticle(INOUT(Haul) haul, int slot, vec3 offset, real volume) {
    vec3 at = offset * (real(1) / pitch);
    vec3 level = tentsAt(at, real(1));
    vec3 lower = tentsAt(at + real(0.5), real(1));
    vec2 central = volume * centralWeights(at);
    vec3 volumes = volume * (lower * vec3(level.y * level.z, level.x * level.z, level.x * level.y) + real(1e-6));
    int source = load(order, slot);
    Gradient gradient = unpacked(load(firstGradients, source), load(secondGradients, source));
    vec3 speeds = vec3(load(motions, slot)) -
                  vec3(dot(gradient.x, offset), dot(gradient.y, offset), dot(gradient.z, offset)) -
                  real(0.5) * pitch * vec3(gradient.x.x, gradient.y.y, gradient.z.z);
    haul.volumes += vec4(volumes, central.x);
    haul.momenta += vec4(volumes * speeds, central.y);
}

// Of every so many particles in each run, from a first.
FUNC Haul haulAround(ivec3 node, INOUT(Room) room, int first, int stride) {
    Haul haul;
    haul.volumes = vec4(real(0));
    haul.momenta = vec4(real(0));
    vec3 center = centerOf(node);
    bool wraps = period != vec3(real(0));
    for (int index = 0; index < runCountOf(node); ++index) {
        ivec2 slots = slotsOfRun(node, index);
        for (int slot = slots.x + first; slot < slots.y; slot += stride) {
            vec4 place = load(places, slot);
            vec3 offset = wraps ? wrapped(vec3(place) - center) : vec3(place) - center;
            if (isInRoom(room, offset)) {
                addParticle(haul, slot, offset, place.w);
            }
        }
    }
    return haul;
}

// How much of each tent around a cell's centre lies within the domain.
FUNC vec2 tentsInDomain(ivec3 cell) {
    vec3 borders =
        (vec3(equal(cell, ivec3(0))) + vec3(equal(cell, cells - 1))) * vec3(notEqual(lowKinds, ivec3(periodicKind)));
    vec3 narrow = real(1) - borders * shareAtDepth(real(-0.5));
    vec3 broad = real(1) - borders * shareAtDepth(real(-0.5) / wide);
    return vec2(narrow.x * narrow.y * narrow.z, broad.x * broad.y * broad.z);
}

// The same among solids, from a lattice like that of the particles at the start.
BULKY vec2 tentsInRoom(ivec3 cell, INOUT(Room) room) {
    ivec3 size = ivec3(6, cells.y > 1 ? 6 : 1, 6);
    vec2 sum = vec2(real(0));
    for (int row = 0; row < 6 * size.y; ++row) {
        for (int x = 0; x < 6; ++x) {
            vec3 at = real(0.5) * (vec3(ivec3(x, row / 6, row % 6)) - real(0.5) * vec3(size - 1));
            real open = isBeyond(cell + (ivec3(x, cells.y > 1 ? row / 6 : 2, row % 6) >> 1) - 1) ? real(0) : real(1);
            for (int k = 0; k < room.count; ++k) {
                open *=
                    saturate(real(0.5) + real(2) * (room.plane[k].w + dot(vec3(room.plane[k]), at * pitch)) / pitch.x);
            }
            sum += open * centralWeights(at);
        }
    }
    return max(sum * (cells.y > 1 ? real(0.125) : real(0.25)), real(0.01));
}

// The wide tent serves where the centre is in a solid, and has few particles near it. Elsewhere it only fills the holes
// that chance leaves among mixed particles, each of which would let the pressure out.
FUNC vec4 resultOf(Haul haul, vec2 openShares, bool isInSolid) {
    vec2 shares = vec2(haul.volumes.w, haul.momenta.w) / (openShares * pitch.x * pitch.y * pitch.z);
    real depth = wide * depthOf(shares.y);
    real share = isInSolid ? shareAtDepth(depth) + max(shares.y - real(1), real(0))
                           : max(shares.x, min(shareAtDepth(depth - real(0.25)), real(0.7)));
    return vec4(vec3(haul.momenta) / max(vec3(haul.volumes), real(1e-37)), share);
}

BULKY vec4 gatherAmongSolids(ivec3 node) {
    Room room;
    lookAround(centerOf(node), faceCount, room);
    return resultOf(haulAround(node, room, 0, 1), tentsInRoom(node, room), room.count > 0 && room.plane[0].w < real(0));
}

FUNC void run(int element) {
    ivec3 node = nodeAt(element);
    vec4 result = vec4(real(0));
    if (hasParticlesAround(node)) {
        Room room;
        clearRoom(room);
        result = cutAt(node) == 0 ? resultOf(haulAround(node, room, 0, 1), tentsInDomain(node), false)
                                  : gatherAmongSolids(node);
    }
    store(gathered, element, result);
}
