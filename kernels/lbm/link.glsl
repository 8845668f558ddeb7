// Finds where solids cut the links of the band's cells. An element is a slot.
#include "lbm/lattice.glsl"
#include "common/solids.glsl"
#include "common/scanned.glsl"
#include "common/segment.glsl"
#include "lbm/masks.glsl"
#include "lbm/links.glsl"

PARAM(int, wordCount);
PARAM(int, remembers); // the band of the last step, in these four
LOOKUP(ivec4, oldMasks);
LOOKUP(int, oldFirstSlots);
LOOKUP(ivec4, oldWays);
LOOKUP(ivec4, oldNotes);
OUTPUT(ivec4, nextWays);
OUTPUT(ivec4, nextNotes);

// NOLINTBEGIN(modernize-avoid-c-style-cast): GLSL has no other
FUNC int cellInSlot(int slot) {
    int word = groupHolding(slot, wordCount);
    uint bits = uint(load(masks, word).x);
    for (int skipped = slot - load(firstSlots, word); skipped > 0; --skipped) {
        bits &= bits - 1U;
    }
    return 32 * word + bitsIn(int(~bits & (bits - 1U)));
}
// NOLINTEND(modernize-avoid-c-style-cast)

FUNC int ownerOfWall(int wall) {
    return bodyOf(wall) < 0 ? firstFixedOwner + wall : bodyOf(wall);
}

// A link that leaves the domain ends in the image of a cell, which a wall may part from this one too.
FUNC real hitToward(int wall, ivec3 cell, ivec3 other) {
    real way = hitOnWall(wall, centerOf(cell), centerOf(other), touching());
    if (way == missed && isBeyond(other)) {
        ivec3 wraps = ivec3(equal(lowKinds, ivec3(periodicKind)));
        return hitOnWall(wall, centerOf(cell), centerOf(clamp(other, -wraps, cells - 1 + wraps)), touching());
    }
    return way;
}

// Where three solids cut one cell's links, the last counts as the second.
FUNC void cutLink(INOUT(Links) links, int link, real way, int owner) {
    int code = (1 + int(way * real(waySteps) + real(0.5))) << (8 * (link & 3));
    links.ways |= code * ivec4(equal(ivec4(link / 4), ivec4(0, 1, 2, 3)));
    links.notes.x |= link < 16 ? 0 : code;
    if (owner != (links.notes.w & 65535)) {
        links.notes.z |= 1 << link;
        links.notes.w = (links.notes.w & 65535) | (owner << 16);
    }
}

FUNC Links linksOf(int index) {
    ivec3 cell = cellAt(index);
    ivec3 near = ivec3(faceCount, wallCount, faceCount); // the nearest wall, and the span of those in reach
    real least = wallReach;
    for (int wall = faceCount; wall < wallCount; ++wall) {
        real gap = planeOfWall(wall, centerOf(cell)).w;
        near = gap < real(2) * pitch.x ? ivec3(gap < least ? wall : near.x, min(near.y, wall), wall + 1) : near;
        least = min(gap, least);
    }
    Links links;
    links.ways = ivec4(0);
    links.notes = ivec4(0, index, 0, ownerOfWall(near.x));
    bool isCaged = true;
    for (int link = 0; link < 2 * pairCount && !isSolid(index); ++link) {
        ivec3 other = cell + (1 - 2 * (link & 1)) * offsetOf(link / 2);
        real way = isSolid(indexIn(cells, fitted(other, cells))) ? real(1) : missed;
        int owner = near.x;
        for (int wall = near.y; wall < near.z && other != cell; ++wall) {
            real hit = hitToward(wall, cell, other);
            owner = hit < way ? wall : owner;
            way = min(way, hit);
        }
        isCaged = isCaged && (way < missed || other == cell);
        if (way < missed) {
            cutLink(links, link, way, ownerOfWall(owner));
        }
    }
    links.notes.x |= isCaged ? pinnedFlag : 0;
    return links;
}

// No solid that moves is in reach of the cell's links, nor was a step ago.
FUNC bool isUnchanged(int index) {
    bool isStill = remembers != 0;
    for (int wall = faceCount; wall < wallCount && isStill; ++wall) {
        isStill = bodyOf(wall) < 0 || planeOfWall(wall, centerOf(cellAt(index))).w > real(2.5) * pitch.x;
    }
    return isStill;
}

FUNC void run(int element) {
    int index = cellInSlot(element);
    Links links;
    if (!isOwnLayer(cellAt(index).z)) {
        links.ways = ivec4(0);
        links.notes = ivec4(0, index, 0, 0);
    } else if (isUnchanged(index)) {
        int slot = slotOf(index, load(oldMasks, index >> 5).x, load(oldFirstSlots, index >> 5));
        links.ways = load(oldWays, slot);
        links.notes = load(oldNotes, slot);
    } else {
        links = linksOf(index);
    }
    store(nextWays, element, links.ways);
    store(nextNotes, element, links.notes);
}
