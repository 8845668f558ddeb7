// How much of a point's kernel walls leave open. It is one smooth function of position, and the walls push along its
// gradient, so they do no net work and cannot stir still water. The domain's faces come from a table. Solids are summed
// over a fixed lattice, with the very ways that pairs take, so any shape, joint or overlap is right. Needs sight.glsl.

LOCAL(vec3, gravity);       // as it appears at the point, as far as pressure can balance it
LOCAL(int, soleSolid);      // if not zero, one more than the only wall whose cells count
PARAM(real, normalisation); // of wendland()
PARAM(vec3, latticeOrigin); // the centre of cell 0; the cells tile the domain
PARAM(vec3, latticePitch);
PARAM(ivec3, latticeFirst); // there are no cells beyond a closed face
PARAM(ivec3, latticeLast);
// By distance from a plane, from 0 to wallReach: the share of the kernel behind it, the size of that share's gradient,
// the lever of a pressure gradient along the normal, and the weight of a shear.
LOOKUP(vec4, wallProfile);

CONSTANT int profileIntervals = 256;

FUNC vec4 profileAt(real gap) {
    real at = saturate(gap / wallReach) * real(profileIntervals);
    int below = min(int(at), profileIntervals - 1);
    return mix(load(wallProfile, below), load(wallProfile, below + 1), at - real(below));
}

// A share of the kernel.
struct Share {
    real value;
    vec3 slope; // its gradient
    vec3 lever; // what its hydrostatic pressure does, beyond carrying that share of the particle's weight
    real sweep; // how fast moving solids take it away
};

PURE Share uniformShare(real value) {
    Share share;
    share.value = value;
    share.slope = vec3(real(0));
    share.lever = vec3(real(0));
    share.sweep = real(0);
    return share;
}

// From 0 to 1 for each plane of a room. A dry wall hides nothing.
struct Wetness {
    real of[maxPlanes];
};

// The product rule, which is exact for a Gaussian kernel and planes at right angles.
FUNC void shadeByFace(INOUT(Share) open, vec4 plane, real wetness) {
    vec3 normal = vec3(plane);
    vec4 profile = wetness * profileAt(plane.w);
    real variance = wallReach * wallReach / real(15);
    vec3 slope = profile.y * normal;
    open.lever = (real(1) - profile.x) * open.lever - open.value * profile.z * dot(gravity, normal) * normal +
                 variance * (open.slope * dot(slope, gravity) + slope * dot(open.slope, gravity));
    open.slope = (real(1) - profile.x) * open.slope + open.value * slope;
    open.value *= real(1) - profile.x;
}

// Adds a volume that lies at `offset` and seems to lie at `seeming`.
FUNC void addVolume(INOUT(Share) open, real volume, vec3 offset, vec3 seeming) {
    real inverseReach = real(1) / wallReach;
    real value = volume * normalisation * wendland(length(seeming), inverseReach);
    vec3 slope = volume * normalisation * real(20) * inverseReach * inverseReach *
                 wendlandSlope(length(seeming), inverseReach) * seeming;
    open.value += value;
    open.slope += slope;
    open.lever += slope * dot(offset, gravity) - value * gravity;
}

// The side of a room's solids that is nearest to a place. `nearest` becomes its wall.
FUNC Slab nearestSolidSide(INOUT(Room) room, vec3 place, INOUT(int) nearest) {
    Slab side;
    side.plane = vec4(noWay);
    side.thickness = real(0);
    for (int k = 0; k < room.count; ++k) {
        int wall = room.wall[k];
        if (wall < faceCount || (has(meshSolids) && wall == nearest && side.plane.w < noWay)) {
            continue;
        }
        Slab candidate = sideOfWall(wall, place);
        if (candidate.plane.w < side.plane.w) {
            side = candidate;
            nearest = wall;
        }
    }
    return side;
}

// Takes a cell away, and gives back the liquid that it holds before the nearest solid and beyond it.
FUNC void shadeByCell(INOUT(Share) open, INOUT(Room) room, vec3 point, vec3 center, real volume) {
    int nearest = 0;
    Slab side = nearestSolidSide(room, center, nearest);
    vec4 plane = side.plane;
    vec3 normal = vec3(plane);
    real width = dot(normal * normal, latticePitch);
    real before = saturate(real(0.5) + plane.w / width);
    if ((soleSolid != 0 && soleSolid != nearest + 1) || (before == real(1) && room.screening < 2)) {
        return;
    }
    real beyond = real(0);
    if (room.screening >= 2 && before < real(1)) {
        real thickness = isMesh(nearest) ? side.thickness : thicknessAt(nearest, center);
        beyond = saturate(real(0.5) - (plane.w + thickness) / width);
    }
    vec3 slope = open.slope;
    // A loop, so that compilers make one copy of wayBetween().
    for (int piece = before > real(0) ? 0 : 1; piece < (beyond > real(0) ? 2 : 1); ++piece) {
        vec3 place = center + real(0.5) * width * (piece == 0 ? real(1) - before : beyond - real(1)) * normal;
        vec4 way = wayBetween(room, point, place);
        if (before == real(1) && way.w == real(0)) {
            return;
        }
        if (way.w < wallReach) {
            addVolume(open, (piece == 0 ? before : beyond) * volume, place - point,
                      way.w > real(0) ? way.w * normalize(vec3(way) - point) : place - point);
        }
    }
    addVolume(open, -volume, center - point, center - point);
    if (has(movingSolids)) {
        open.sweep += dot(open.slope - slope, wallVelocity(nearest, center));
    }
}

// The stretch of a row along x, as offsets from the room's point, that may reach behind a solid's plane.
FUNC vec2 stretchBehind(INOUT(Room) room, vec3 offset, real margin) {
    vec2 stretch = vec2(wallReach, -wallReach);
    for (int k = 0; k < room.count; ++k) {
        vec4 plane = screenOf(room, k);
        real tilt = plane.x;
        real clearance = plane.y * offset.y + plane.z * offset.z + plane.w - margin;
        if (room.wall[k] >= faceCount && clearance < abs(tilt) * wallReach) {
            stretch.x = min(stretch.x, tilt < real(-1e-3) ? -clearance / tilt : -wallReach);
            stretch.y = max(stretch.y, tilt > real(1e-3) ? -clearance / tilt : wallReach);
        }
    }
    real span = sqrt(max(wallReach * wallReach - offset.y * offset.y - offset.z * offset.z, real(0)));
    return vec2(max(stretch.x, -span), min(stretch.y, span));
}

// What solids add to the open share, from every `rowStep`-th row of the lattice. Threads can split the rows and sum.
FUNC Share shadeOfSolids(vec3 point, INOUT(Room) room, INOUT(Wetness) wetness, int firstRow, int rowStep) {
    Share open = uniformShare(real(0));
    bool nearWetSolid = false;
    for (int k = 0; k < room.count; ++k) {
        nearWetSolid = nearWetSolid || (room.wall[k] >= faceCount && wetness.of[k] > real(0));
    }
    real margin = real(0.6) * latticePitch.x;
    vec3 at = (point - latticeOrigin) / latticePitch;
    ivec3 first = max(ivec3(ceil(at - wallReach / latticePitch)), latticeFirst);
    ivec3 size = min(ivec3(floor(at + wallReach / latticePitch)), latticeLast) - first + 1;
    // With an early return instead, NVIDIA's GL driver now and then gives a wrong result.
    int rows = nearWetSolid ? size.y * max(size.z, 0) : 0;
    for (int row = firstRow; row < rows; row += rowStep) {
        vec3 center = latticeOrigin + latticePitch * vec3(ivec3(0, first.y + row % size.y, first.z + row / size.y));
        vec2 stretch = at.x + stretchBehind(room, center - point, margin) / latticePitch.x;
        for (int x = max(int(ceil(stretch.x)), first.x); x <= min(int(floor(stretch.y)), latticeLast.x); ++x) {
            center.x = latticeOrigin.x + latticePitch.x * real(x);
            real wet = real(0);
            for (int k = 0; k < room.count; ++k) {
                if (room.wall[k] >= faceCount &&
                    dot(vec3(room.plane[k]), center - point) + screenOf(room, k).w < margin) {
                    wet = max(wet, wetness.of[k]);
                }
            }
            if (wet > real(0)) {
                shadeByCell(open, room, point, center, wet * latticePitch.x * latticePitch.y * latticePitch.z);
            }
        }
    }
    return open;
}

FUNC Share openShare(INOUT(Room) room, INOUT(Wetness) wetness, Share solids) {
    Share open = uniformShare(real(1));
    for (int k = 0; k < room.count; ++k) {
        if (room.wall[k] < faceCount) {
            shadeByFace(open, room.plane[k], wetness.of[k]);
        }
    }
    open.value = max(open.value + solids.value, real(0.1));
    open.slope += solids.slope;
    open.lever += solids.lever;
    open.sweep = solids.sweep;
    return open;
}

// As if every wall were wet.
FUNC Share roomForLiquid(vec3 point, INOUT(Room) room) {
    Wetness wetness;
    for (int k = 0; k < room.count; ++k) {
        wetness.of[k] = real(1);
    }
    soleSolid = 0;
    return openShare(room, wetness, shadeOfSolids(point, room, wetness, 0, 1));
}
