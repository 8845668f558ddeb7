// Each quad's term in one component of the load on a solid, over the density. An element is a quad.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "grid/between.glsl"
#include "grid/links.glsl"
#include "grid/pressures.glsl"

PARAM(int, solid);
PARAM(real, viscosity);
PARAM(real, meanPressure);
PARAM(vec3, drive);
PARAM(vec3, pivot);
PARAM(vec3, forceShare); // One of these six is 1.
PARAM(vec3, momentShare);
INPUT(ivec4, links);
OUTPUT(real, terms);

FUNC real termOf(vec3 point, vec3 force) {
    return pitch.x * pitch.y * pitch.z * (dot(forceShare, force) + dot(momentShare, cross(point - pivot, force)));
}

// A cell's pressure acts on what the solid closes of its faces, which together is the surface that cuts it.
FUNC real pressureTerm(ivec3 cell) {
    real term = real(0);
    bool isFluid = false;
    for (int face = 0; face < 6; ++face) {
        int axis = face / 2;
        ivec3 node = cell + (face & 1) * unit(axis);
        int cut = cutAt(node);
        isFluid = isFluid || isFree(node, axis, cut);
        if (wallOf(cut) == solid) {
            term +=
                termOf(faceOf(node, axis), real(2 * (face & 1) - 1) * closureOf(cut, axis) * vec3(unit(axis)) / pitch);
        }
    }
    return isFluid ? term * (pressureAt(cell) - meanPressure) : real(0);
}

// The momentum that the links give it. The speed is against the solid's own at the face, so that a rigid turn of solid
// and fluid together has no stress.
FUNC real shearTerm(ivec3 node, int component, int cut) {
    int codes = countAlong(ivec3(load(links, nodeIndex(node))), component);
    real term = real(0);
    for (int direction = 0; direction < 6 && isFree(node, component, cut); ++direction) {
        int axis = direction / 2;
        int link = linkOf(codes, axis, direction & 1);
        if (link != clearLink && link <= linkSteps) {
            vec3 foot =
                faceOf(node, component) + real(2 * (direction & 1) - 1) * wayOf(link) * pitch * vec3(unit(axis));
            real slip = speedAt(node, component) - wallSpeedAt(node, component, cut);
            real pull = viscosity * slip / (wayOf(link) * along(pitch * pitch, axis));
            // The link carries what drives half a cell, and the fluid reaches to the wall.
            real driven = axis == component ? real(0) : along(drive, component) - pressureSlope(node, component);
            term += termOf(foot, (pull + (wayOf(link) - real(0.5)) * driven) * vec3(unit(component)));
        }
    }
    return term;
}

FUNC void run(int element) {
    ivec3 cell = firstCellIn(element);
    real term = real(0);
    for (int end = min(cell.x + 4, cells.x); cell.x < end; ++cell.x) {
        int cut = cutAt(cell);
        term += cut != 0 ? pressureTerm(cell) : real(0);
        for (int component = 0; component < 3 && wallOf(cut) == solid; ++component) {
            term += shearTerm(cell, component, cut);
        }
    }
    store(terms, element, term);
}
