// How two points near walls reach each other: straight, bent around an edge, or not at all. Liquid on the two sides of
// a thin wall is coupled only by the way around it, whose length changes smoothly as particles move. Cutting pairs off
// at a shadow's border instead would pump energy into still water. Needs solids.glsl.
//
// A way is vec4(the point at which it bends, its length), with a length of zero if it is straight.

CONSTANT real noWay = real(1e15);

PURE vec4 wayThrough(vec3 bend, vec3 a, vec3 b) {
    return vec4(bend, length(a - bend) + length(b - bend));
}

// The shortest way that touches the line through `point` along the unit vector `along`.
PURE vec4 wayOverLine(vec3 point, vec3 along, vec3 a, vec3 b) {
    real fromA = length(cross(a - point, along));
    real fromB = length(cross(b - point, along));
    return wayThrough(point + along * dot(mix(a, b, fromA / max(fromA + fromB, real(1e-30))) - point, along), a, b);
}

// Where a segment crosses a plane, with w = 1, or w = 0 if it does not.
PURE vec4 crossing(vec3 point, vec3 normal, vec3 a, vec3 b) {
    real overA = dot(a - point, normal);
    real overB = dot(b - point, normal);
    return overA * overB < real(0) ? vec4(mix(a, b, overA / (overA - overB)), real(1)) : vec4(real(0));
}

// The unit axis of a vector's least component.
PURE vec3 leastAxis(vec3 values) {
    if (values.x <= values.y && values.x <= values.z) {
        return vec3(real(1), real(0), real(0));
    }
    return values.y <= values.z ? vec3(real(0), real(1), real(0)) : vec3(real(0), real(0), real(1));
}

// A thin box stands in the way as the plate through its middle.
PURE vec4 wayAroundBox(Shape box, vec3 a, vec3 b) {
    vec3 normal = leastAxis(box.b - box.a);
    vec4 through = crossing(real(0.5) * (box.a + box.b), normal, a, b);
    vec3 outside = (real(1) - normal) * max(box.a - vec3(through), vec3(through) - box.b);
    if (through.w == real(0) || max(outside, real(0)) != vec3(real(0))) {
        return vec4(real(0));
    }
    vec4 shortest = vec4(noWay);
    for (int edge = 0; edge < 4; ++edge) {
        vec3 across = edge < 2 ? vec3(normal.z, normal.x, normal.y) : vec3(normal.y, normal.z, normal.x);
        vec3 onEdge = vec3(through) + across * dot((edge % 2 == 0 ? box.a : box.b) - vec3(through), across);
        vec4 way = wayOverLine(onEdge, real(1) - normal - across, a, b);
        shortest = way.w < shortest.w ? way : shortest;
    }
    return shortest;
}

// Around a sphere, or around an endless rod if `axis` is not zero.
PURE vec4 wayAroundRound(vec3 center, vec3 axis, real radius, vec3 a, vec3 b) {
    vec3 chord = b - a - dot(b - a, axis) * axis;
    vec3 deepest = mix(a, b, saturate(dot(center - a, chord) / max(dot(chord, chord), real(1e-30))));
    vec4 plane = nearestOnSphere(center + dot(deepest - center, axis) * axis, radius, deepest);
    return plane.w < real(0) ? wayThrough(deepest - plane.w * vec3(plane), a, b) : vec4(real(0));
}

// A thin disc stands in the way as the plate through its middle; any other cylinder as a rod, where it is one.
PURE vec4 wayAroundCylinder(Shape cylinder, vec3 a, vec3 b) {
    vec3 center = real(0.5) * (cylinder.a + cylinder.b);
    real height = length(cylinder.b - cylinder.a);
    vec3 axis = (cylinder.b - cylinder.a) / height;
    if (height < real(2) * cylinder.radius) {
        vec4 through = crossing(center, axis, a, b);
        vec4 rim = nearestOnSphere(center, cylinder.radius, vec3(through));
        return through.w > real(0) && rim.w < real(0)
                   ? wayOverLine(center + cylinder.radius * vec3(rim), cross(axis, vec3(rim)), a, b)
                   : vec4(real(0));
    }
    vec4 way = wayAroundRound(center, axis, cylinder.radius, a, b);
    bool alongside = max(abs(dot(a - center, axis)), abs(dot(b - center, axis))) < real(0.5) * height;
    return alongside ? way : vec4(real(0));
}

FUNC vec4 wayAround(Shape shape, vec3 a, vec3 b) {
    if (thicknessOf(shape) >= wallReach) {
        return vec4(real(0));
    }
    if (shape.kind == boxKind) {
        return wayAroundBox(shape, a, b);
    }
    return shape.kind == sphereKind ? wayAroundRound(shape.a, vec3(real(0)), shape.radius, a, b)
                                    : wayAroundCylinder(shape, a, b);
}

// A point `clear` off the edge of a box that a segment cuts, with w = 1, or w = 0 if it misses the box.
PURE vec4 besideCutEdge(Shape box, vec3 a, vec3 b, real clear) {
    vec3 heading = real(2) * step(a, b) - real(1);
    vec3 pace = heading / max(abs(b - a), real(1e-20));
    vec3 entries = min((box.a - a) * pace, (box.b - a) * pace);
    vec3 exits = max((box.a - a) * pace, (box.b - a) * pace);
    vec3 entryAxis = leastAxis(-entries);
    vec3 exitAxis = leastAxis(exits);
    real entry = dot(entries, entryAxis);
    real exit = dot(exits, exitAxis);
    vec3 onEdge = a + (b - a) * mix(vec3(entry), vec3(exit), exitAxis);
    return vec4(onEdge + clear * heading * (exitAxis - entryAxis), max(entry, real(0)) < min(exit, real(1)) ? 1 : 0);
}

// Whether a wall other than those of the planes `own` comes within `tolerance` of a point, as at a joint of plates.
FUNC bool isJoint(INOUT(Room) room, ivec2 own, vec3 point, real tolerance) {
    bool joint = false;
    for (int k = -faceCount; k < room.count; ++k) {
        joint = joint ||
                (k != own.x && k != own.y && planeOfWall(k < 0 ? k + faceCount : room.wall[k], point).w < tolerance);
    }
    return joint;
}

// The way from the room's point `a` to `b`, which is the same both ways. It goes straight through the blunt edge of
// a thick solid, whose two faces bound one body of liquid. It never leads through a joint or around two edges,
// nor around a mesh.
BULKY vec4 wayPastWalls(INOUT(Room) room, vec3 a, vec3 b) {
    real tolerance = real(1e-3) * wallReach;
    vec4 way = vec4(real(0));
    bool barred = false;
    int passed = 0; // the plane whose edge the way leads around
    for (int k = 0; k < room.count; ++k) {
        if (room.wall[k] < faceCount || isInFront(screenOf(room, k), b - a)) {
            continue;
        }
        int wall = room.wall[k];
        Shape shape = wallShape(wall);
        vec3 from = towardShape(wall, a);
        vec3 to = towardShape(wall, b);
        if (isMesh(wall)) {
            real share = saturate(room.plane[k].w / max(dot(vec3(room.plane[k]), a - b), real(1e-20)));
            if (isPartedByMesh(shape, from, to, mix(from, to, share),
                               towardShape(wall, a + vec3(room.plane[k])) - from)) {
                return vec4(noWay);
            }
            continue;
        }
        vec4 around = pointFromShape(wall, wayAround(shape, from, to));
        if (around.w > real(0) && way.w > real(0)) {
            // Two plates with the same edge form a corner. The way runs outside it, unless a third joins them there.
            if (length(vec3(around - way)) > tolerance) {
                return vec4(noWay);
            }
            barred = isJoint(room, ivec2(passed, k), vec3(way), tolerance);
            continue;
        }
        vec4 edge = around;
        if (around.w == real(0) && shape.kind == boxKind && room.count > 1) {
            edge = pointFromShape(wall, besideCutEdge(shape, from, to, real(10) * tolerance));
        }
        bool joint = edge.w > real(0) && isJoint(room, ivec2(k), vec3(edge), around.w > real(0) ? tolerance : real(0));
        if (around.w > real(0)) {
            barred = joint;
            way = around;
            passed = k;
        } else if (joint) {
            return vec4(noWay);
        }
    }
    return barred ? vec4(noWay) : way;
}

FUNC vec4 wayBetween(INOUT(Room) room, vec3 a, vec3 b) {
    if (!isInSight(room.sight, b - a)) {
        return vec4(noWay);
    }
    return room.screening >= 2 ? wayPastWalls(room, a, b) : vec4(real(0));
}
