// Finds the links of the faces near solids.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "common/segment.glsl"
#include "grid/links.glsl"

OUTPUT(ivec4, links);

FUNC int linkToward(ivec3 node, int component, ivec3 heading) {
    vec3 face = faceOf(node, component);
    int cut = cutAt(node + heading);
    if (closureOf(cut, component) == real(1) && !isNoSlip(wallOf(cut))) {
        return slipLink;
    }
    real way = real(2) * missed;
    bool slips = false;
    for (int wall = faceCount; wall < wallCount; ++wall) {
        Slab slab = slabOfWall(wall, face);
        // Beside a thick wall with slip, each face that is open at all is fluid.
        if (slab.plane.w < wallReach && (isNoSlip(wall) || slab.thickness <= length(cellSize()))) {
            real own = real(2) * hitOnWall(wall, face, face + real(2) * pitch * vec3(heading), touching());
            slips = own < way ? !isNoSlip(wall) : slips;
            way = min(way, own);
        }
    }
    if (way > real(1.001)) {
        bool isClear = way > real(2) && closureOf(cutAt(node + 2 * heading), component) < real(1);
        return isClear ? clearLink : shortLink;
    }
    return slips ? slipLink : max(int(way * real(linkSteps) + real(0.5)), 1);
}

FUNC int linksOf(ivec3 node, int component, int cut) {
    if (closureOf(cut, component) == real(1) ||
        (isNoSlip(wallOf(cut)) && planeOfWall(wallOf(cut), faceOf(node, component)).w < touching())) {
        return pinnedFlag;
    }
    int codes = 0;
    for (int direction = 0; direction < 6; ++direction) {
        if (countAlong(cells, direction / 2) > 1) {
            codes |= linkToward(node, component, (2 * (direction & 1) - 1) * unit(direction / 2))
                     << (linkBits * direction);
        }
    }
    return codes;
}

FUNC void run(int element) {
    ivec3 node = nodeAt(element);
    int cut = cutAt(node);
    ivec3 codes = ivec3(0, 0, 0);
    for (int component = 0; component < 3 && cut != 0; ++component) {
        codes += (hasFace(node, component) ? linksOf(node, component, cut) : 0) * unit(component);
    }
    store(links, element, ivec4(codes, 0));
}
