// The moments beyond the domain's faces, from those of the nearest cell. Needs read.glsl.
#include "lbm/faces.glsl"

PARAM(vec3, grip);        // a cell over the way from the last cells' centres to the faces
LOOKUP(vec4, faceValues); // in m/s: a given velocity, or in x the wave that an open face sends in

// Mirrors the velocity along a face at once. That across it is to be multiplied by `factor` and have `added` added,
// after any other face of a corner: then, as in bounce-back, exactly the given mass goes through.
FUNC void crossFace(INOUT(Moments) moments, INOUT(vec3) factor, INOUT(vec3) added, ivec3 cell, int axis) {
    int at = countAlong(cell, axis);
    int kind = countAlong(at < 0 ? lowKinds : highKinds, axis);
    if ((at >= 0 && at < countAlong(cells, axis)) || kind == periodicKind) {
        return;
    }
    int start = countAlong(at < 0 ? lowStarts : highStarts, axis);
    int index = start + indexIn(sizeOfFace(axis), inWhole(fitted(cell, cells)) * (1 - unit(axis)));
    vec3 given = start < 0 ? vec3(real(0)) : perSpeed * vec3(load(faceValues, index));
    vec3 normal = vec3(unit(axis));
    if (kind == openKind) {
        // The wave that leaves goes on as it is, so there is no echo.
        real outward = real(at < 0 ? -1 : 1);
        real density = real(0.5) * (moments.density + (outward * along(moments.velocity, axis) - given.x) / soundSpeed);
        moments.velocity += outward * soundSpeed * (moments.density - density) * normal;
        moments.density = density;
        return;
    }
    real pull = kind == slipKind ? real(0) : along(grip, axis);
    moments.velocity += pull * (real(1) - normal) * (given - moments.velocity);
    factor -= real(2) * normal;
    added += real(2) * normal * given;
    moments.shear *= kind == slipKind ? real(2) * normal - real(1) : vec3(real(1));
}

FUNC Moments ghostOf(Moments nearest, ivec3 cell) {
    vec3 factor = vec3(real(1));
    vec3 added = vec3(real(0));
    crossFace(nearest, factor, added, cell, 0);
    crossFace(nearest, factor, added, cell, 1);
    crossFace(nearest, factor, added, cell, 2);
    nearest.velocity = factor * nearest.velocity + added;
    return nearest;
}

// It may be one cell beyond the domain.
FUNC Moments momentsAt(ivec3 cell) {
    Moments nearest = unpacked(storedAt(indexIn(cells, fitted(cell, cells))));
    if (isBeyond(cell)) {
        return ghostOf(nearest, cell);
    }
    return nearest;
}
