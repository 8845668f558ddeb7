// A step: streams the populations that the neighbours' moments stand for, and collides them.
#include "lbm/lattice.glsl"
#include "lbm/walls.glsl"

PARAM(vec3, relaxation); // see collided()
LOOKUP(int, firstSlots); // of each word of the masks

// The drive acts by Kupershtokh's exact difference.
FUNC Moments afterCollision(Sums sums) {
    Moments moments = collided(sums, relaxation);
    moments.velocity += vec3(drive);
    moments.density += drive.w;
    return moments;
}

FUNC Family arrivingFamily(Links links, int first, ivec3 cell, Populations own) {
    return familyOf(arrivals(links, first, cell, own), arrivals(links, first + 1, cell, own),
                    arrivals(links, first + 2, cell, own));
}

FUNC Sums streamedInto(ivec3 cell, Links links) {
    Populations own = populationsOf(momentsAt(cell));
    return sumsOf(own.resting, arrivingFamily(links, 0, cell, own), arrivingFamily(links, 3, cell, own),
                  arrivingFamily(links, 6, cell, own));
}

// A cell in a solid that moves takes the pressure of the fluid beside it, and so is ready to be uncovered.
FUNC Moments pinnedAt(ivec3 cell, int owner) {
    vec2 sum = vec2(real(0));
    for (int link = 0; link < 2 * pairCount && owner < firstFixedOwner; ++link) {
        int index = indexIn(cells, fitted(cell + (1 - 2 * (link & 1)) * offsetOf(link / 2), cells));
        sum += isSolid(index) ? vec2(real(0)) : vec2(unpacked(storedAt(index)).density, real(1));
    }
    return equilibriumOf(sum.x / max(sum.y, real(1)), ownerVelocity(owner, centerOf(cell)));
}

FUNC Moments stepped(int element) {
    ivec3 cell = cellAt(element);
    int word = element >> 5;
    Links links = linksIn(isInBand(element) ? slotOf(element, load(masks, word).x, load(firstSlots, word)) : -1);
    if (isPinned(links)) {
        return pinnedAt(cell, links.notes.w & 65535);
    }
    ivec3 margin = ivec3(1, has(flatLattice) ? 0 : 1, 1);
    if (all(greaterThanEqual(cell, margin)) && all(lessThan(cell, cells - margin))) {
        isInner = true;
        return afterCollision(streamedInto(cell, links));
    }
    return afterCollision(streamedInto(cell, links));
}
