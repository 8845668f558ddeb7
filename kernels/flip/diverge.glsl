// The source of the pressure's equation: what flows into a cell, and a part of the liquid that it has too much of. An
// element is a quad.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "common/clock.glsl"
#include "flip/shares.glsl"
#include "flip/gates.glsl"

PARAM(real, scale);
PARAM(real, reliefRate); // 1/s
PARAM(real, trapped);    // what each cell is spared
INPUT(vec4, velocities);
OUTPUT(vec4, sources);
OUTPUT(real, terms); // of their sum

// A surface at any slope leaves a cell this much deeper than the shallowest of its neighbours.
CONSTANT real leastDescent = real(0.577); // NOLINT(modernize-use-std-numbers): one over the root of 3

// What falls short of the share that the surface explains is a void, and is closed.
PURE real excessOf(real share, real leastAround) {
    return share - clamp(share, shareAtDepth(depthOf(leastAround) + leastDescent), real(1));
}

FUNC real sourceOf(ivec3 cell) {
    real share = cell.x < cells.x ? shareIn(cell) : real(0);
    real leastAround = real(1);
    real inflow = real(0);
    real open = real(0);
    for (int face = 0; face < 6 && share > real(0.5); ++face) {
        int axis = face / 2;
        int outward = 2 * (face & 1) - 1;
        ivec3 node = cell + (face & 1) * unit(axis);
        int cut = cutAt(node);
        real openness = opennessOf(node, axis);
        real flux = openness * along(vec3(load(velocities, nodeIndex(node))), axis);
        if (borderOf(node, axis) >= openKind) {
            flux += closureOf(cut, axis) * wallSpeedAt(node, axis, cut);
        }
        inflow += (max(real(-outward) * gateAt(node, axis).y, real(0)) - real(outward) * flux) / along(pitch, axis);
        leastAround = openness > real(0) ? min(leastAround, shareIn(cell + outward * unit(axis))) : leastAround;
        open = max(open, openness);
    }
    return open > real(0) ? scale * (inflow + reliefRate * open * excessOf(share, leastAround)) - trapped : real(0);
}

FUNC void run(int element) {
    ivec3 first = firstCellIn(element);
    vec4 quad = vec4(real(0));
    for (int lane = 0; lane < 4; ++lane) {
        quad += laneMask(lane) * sourceOf(first + lane * unit(0));
    }
    store(sources, element, quad);
    store(terms, element, dot(quad, vec4(real(1))));
}
