// Streaming, with the links that solids cut.
#include "common/body.glsl"
#include "lbm/read.glsl"
#include "lbm/ghosts.glsl"
#include "lbm/masks.glsl"
#include "lbm/links.glsl"

PARAM(int, slotCount);
LOOKUP(ivec4, ways);
LOOKUP(ivec4, notes);

FUNC Links linksIn(int slot) {
    Links links;
    links.ways = slot < 0 ? ivec4(0) : load(ways, slot);
    links.notes = slot < 0 ? ivec4(0) : load(notes, slot);
    return links;
}

FUNC vec3 ownerVelocity(int owner, vec3 point) {
    return has(movingSolids) && owner < firstFixedOwner ? perSpeed * bodyVelocity(owner, point) : vec3(real(0));
}

// Where a link meets its wall.
FUNC vec3 footOf(Links links, int link, ivec3 cell) {
    return centerOf(cell) + wayOf(wayCodeOf(links, link)) * pitch * vec3((1 - 2 * (link & 1)) * offsetOf(link / 2));
}

// What comes back along a cut link, by the interpolation of Bouzidi, Firdaouss and Lallemand (2001). `leaving` goes
// toward the wall and away from it, and `behind` follows the first from the cell behind.
FUNC real bounced(Links links, int link, ivec3 cell, vec2 leaving, real behind) {
    real way = real(2) * wayOf(wayCodeOf(links, link));
    vec3 heading = vec3((1 - 2 * (link & 1)) * headingOf(link / 2));
    real push = dot(heading, ownerVelocity(ownerOf(links, link), footOf(links, link, cell))) / real(link < 6 ? 3 : 6);
    if (way >= real(1)) {
        return mix(leaving.y, leaving.x - push, real(1) / way);
    }
    // No cell behind another wall is asked, so a wall is sealed at any thickness.
    return mix(wayCodeOf(links, link ^ 1) != 0 ? leaving.x : behind, leaving.x, way) - push;
}

// The pair of populations that reach a cell in this step.
FUNC vec2 arrivals(Links links, int pair, ivec3 cell, Populations own) {
    vec2 streamed = vec2(pairOf(populationsOf(momentsAt(cell - offsetOf(pair))), pair).x,
                         pairOf(populationsOf(momentsAt(cell + offsetOf(pair))), pair).y);
    vec2 leaving = pairOf(own, pair);
    vec2 arriving = streamed;
    if (wayCodeOf(links, 2 * pair) != 0) {
        arriving.y = bounced(links, 2 * pair, cell, leaving, streamed.x);
    }
    if (wayCodeOf(links, 2 * pair + 1) != 0) {
        arriving.x = bounced(links, 2 * pair + 1, cell, vec2(leaving.y, leaving.x), streamed.y);
    }
    return arriving;
}
