// Which of the walls around a particle the liquid has reached. A dry wall does not act, so arriving liquid closes the
// gap instead of stopping a kernel's width short of it. Needs neighbors.glsl and wall_shade.glsl.

PARAM(real, spacing);
INPUT(vec4, places);

// A wall is wet where a particle is within 0.7 spacings of it, and dry beyond 1; at rest they lie at 0.5.
FUNC real wetnessAt(real gap) {
    return saturate((spacing - gap) / (real(0.3) * spacing));
}

// In spacings, from a point of a wall to the farthest particle that wets it: 1 above it, and 1.4 aside.
CONSTANT real wettingReach = real(1.75);

// How well the particles of a run wet plane k around its foot, the wall's point nearest to `position`.
FUNC real wetnessFrom(ivec2 slots, vec3 position, INOUT(Room) room, int k) {
    vec3 toFoot = -room.plane[k].w * vec3(room.plane[k]);
    real wetness = real(0);
    for (int j = slots.x; j < slots.y && wetness < real(1); ++j) {
        vec3 other = vec3(load(places, j));
        if (!isInSight(wettingReach * spacing, other - position - toFoot)) {
            continue;
        }
        vec4 plane = planeOfWall(room.wall[k], other);
        if (plane.w < spacing && dot(vec3(plane), toFoot) <= real(0) &&
            wayBetween(room, position, other).w < wallReach) {
            real aside = length(other - position - plane.w * vec3(plane) - toFoot);
            wetness = max(wetness, wetnessAt(max(plane.w, aside - real(0.4) * spacing)));
        }
    }
    return wetness;
}

FUNC real wetnessOf(vec3 position, INOUT(Room) room, int k) {
    real wetness = wetnessAt(room.plane[k].w);
    vec3 foot = position - room.plane[k].w * vec3(room.plane[k]);
    real radius = wettingReach * spacing;
    ivec4 block = columnsNear(foot, foot, radius);
    // Nearly always the particle that wets it is right above the foot, so that comes first.
    vec3 above = foot + real(0.5) * spacing * vec3(room.plane[k]);
    for (int column = -1; column < block.w && wetness < real(1); ++column) {
        ivec3 cell = column < 0 ? cellOf(above) : ivec3(0, block.x + column % block.z, block.y + column / block.z);
        vec3 middle = column < 0 ? above : foot;
        ivec2 slots = runNear(middle, middle, column < 0 ? spacing : radius, cell.y, cell.z);
        wetness = max(wetness, wetnessFrom(slots, position, room, k));
    }
    return wetness;
}

// Where walls meet at a blunt angle, the foot on one can lie buried in the other; it is then as wet as that.
FUNC void findWetness(vec3 position, INOUT(Room) room, INOUT(Wetness) wetness) {
    for (int k = 0; k < room.count; ++k) {
        vec3 toFoot = -room.plane[k].w * vec3(room.plane[k]);
        real inherited = real(0);
        for (int nearer = 0; nearer < k; ++nearer) {
            bool isBlunt = has(meshSolids) && room.wall[nearer] == room.wall[k] &&
                           dot(vec3(room.plane[nearer]), vec3(room.plane[k])) > real(0.3);
            if (isBlunt || (!isInFront(room.plane[nearer], toFoot) &&
                            planeOfWall(room.wall[nearer], position + toFoot).w < real(0))) {
                inherited = max(inherited, wetness.of[nearer]);
            }
        }
        wetness.of[k] = inherited > real(0) ? inherited : wetnessOf(position, room, k);
    }
}
