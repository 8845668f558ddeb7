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
    vec3 momenta;
};

// The offset is in cells.
PURE vec3 tentsAt(vec3 offset, real width) {
    return max(width - abs(offset), real(0)) * (real(1) / (width * width));
}

// A cell whose centre is in a solid has few particles within a cell of it, and looks farther.
PURE real tentWidthIn(INOUT(Room) room) {
    return room.count > 0 && room.plane[0].w < real(0) ? real(1.5) : real(1);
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
FUNC void addParticle(INOUT(Haul) haul, int slot, vec3 offset, real volume, real width) {
    vec3 at = offset * (real(1) / pitch);
    vec3 level = tentsAt(at, real(1));
    vec3 lower = tentsAt(at + real(0.5), real(1));
    vec3 central = tentsAt(at, width) * vec3(real(1), cells.y > 1 ? real(1) : width, real(1));
    vec3 volumes = volume * (lower * vec3(level.y * level.z, level.x * level.z, level.x * level.y) + real(1e-6));
    int source = load(order, slot);
    Gradient gradient = unpacked(load(firstGradients, source), load(secondGradients, source));
    vec3 speeds = vec3(load(motions, slot)) -
                  vec3(dot(gradient.x, offset), dot(gradient.y, offset), dot(gradient.z, offset)) -
                  real(0.5) * pitch * vec3(gradient.x.x, gradient.y.y, gradient.z.z);
    haul.volumes += vec4(volumes, volume * central.x * central.y * central.z);
    haul.momenta += volumes * speeds;
}

// Of every so many particles in each run, from a first.
FUNC Haul haulAround(ivec3 node, INOUT(Room) room, int first, int stride) {
    Haul haul;
    haul.volumes = vec4(real(0));
    haul.momenta = vec3(real(0));
    vec3 center = centerOf(node);
    real width = tentWidthIn(room);
    bool wraps = period != vec3(real(0));
    for (int index = 0; index < runCountOf(node); ++index) {
        ivec2 slots = slotsOfRun(node, index);
        for (int slot = slots.x + first; slot < slots.y; slot += stride) {
            vec4 place = load(places, slot);
            vec3 offset = wraps ? wrapped(vec3(place) - center) : vec3(place) - center;
            if (isInRoom(room, offset)) {
                addParticle(haul, slot, offset, place.w, width);
            }
        }
    }
    return haul;
}

// How much of the tent around a cell's centre lies within the domain.
FUNC real tentInDomain(ivec3 cell) {
    vec3 borders = vec3(equal(cell, ivec3(0))) + vec3(equal(cell, cells - 1));
    vec3 kept = real(1) - real(0.125) * borders * vec3(notEqual(lowKinds, ivec3(periodicKind)));
    return kept.x * kept.y * kept.z;
}

// The same among solids, from a lattice like that of the particles at the start.
BULKY real tentInRoom(ivec3 cell, INOUT(Room) room) {
    real width = tentWidthIn(room);
    int side = int(real(4) * width);
    ivec3 size = ivec3(side, cells.y > 1 ? side : 1, side);
    vec2 sum = vec2(real(0));
    for (int index = 0; index < size.x * size.y * size.z; ++index) {
        vec3 at = real(0.5) * (vec3(placeIn(size, index)) - real(0.5) * vec3(size - 1));
        vec3 tents = tentsAt(at, width);
        real open = isBeyond(cell + ivec3(floor(at + real(0.5)))) ? real(0) : real(1);
        for (int k = 0; k < room.count; ++k) {
            open *= saturate(real(0.5) + real(2) * (room.plane[k].w + dot(vec3(room.plane[k]), at * pitch)) / pitch.x);
        }
        sum += tents.x * tents.y * tents.z * vec2(open, real(1));
    }
    return max(sum.x / sum.y, real(0.01));
}

FUNC vec4 resultOf(Haul haul, real openShare) {
    return vec4(haul.momenta / max(vec3(haul.volumes), real(1e-37)),
                haul.volumes.w / (openShare * pitch.x * pitch.y * pitch.z));
}

BULKY vec4 gatherAmongSolids(ivec3 node) {
    Room room;
    lookAround(centerOf(node), faceCount, room);
    vec4 result = resultOf(haulAround(node, room, 0, 1), tentInRoom(node, room));
    // To the share that the narrow tent would give.
    result.w = shareAtDepth(tentWidthIn(room) * depthOf(result.w)) + max(result.w - real(1), real(0));
    return result;
}

FUNC void run(int element) {
    ivec3 node = nodeAt(element);
    vec4 result = vec4(real(0));
    if (hasParticlesAround(node)) {
        Room room;
        clearRoom(room);
        result =
            cutAt(node) == 0 ? resultOf(haulAround(node, room, 0, 1), tentInDomain(node)) : gatherAmongSolids(node);
    }
    store(gathered, element, result);
}
