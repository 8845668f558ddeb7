// The walls around a point, as the planes of a convex room that holds it and no wall. Nothing moves across those
// planes, so a wall has two sides whatever its thickness. Needs shapes.glsl.

LOOKUP(vec4, wallShapes); // two each: (a, radius) and (b, kind + flags + body); the domain's faces come first
PARAM(int, faceCount);
PARAM(int, wallCount);
PARAM(real, wallReach); // metres; walls farther away are ignored

CONSTANT int noSlipFlag = 8;
CONSTANT int bodyFactor = 16; // times one more than the body that carries it, if it moves
CONSTANT int maxPlanes = 6;

struct Room {
    int count;
    int screening;         // the sum of its walls' screening; below 2, every way in reach is straight
    real sight;            // no wall that the planes leave out is nearer than this
    real slack;            // how far a mesh may curve in front of its planes
    vec4 plane[maxPlanes]; // nearest first: the normal into the room, and the point's distance
    int wall[maxPlanes];
};

FUNC Shape wallShape(int wall) {
    vec4 first = load(wallShapes, 2 * wall);
    vec4 second = load(wallShapes, 2 * wall + 1);
    Shape shape;
    shape.kind = int(second.w) & (noSlipFlag - 1);
    shape.a = vec3(first);
    shape.b = vec3(second);
    shape.radius = first.w;
    return shape;
}

FUNC bool isNoSlip(int wall) {
    return (int(load(wallShapes, 2 * wall + 1).w) & noSlipFlag) != 0;
}

// Pairs can be parted by one thin solid, or by the joint of any two.
FUNC int screeningOf(Shape shape) {
    if (shape.kind == halfSpaceKind) {
        return 0;
    }
    return thicknessOf(shape) < wallReach ? 2 : 1;
}

// Keeps the nearest planes, in order.
PURE void addPlane(INOUT(Room) room, vec4 plane, int wall) {
    if (room.count == maxPlanes) {
        real farthest = room.plane[maxPlanes - 1].w;
        room.sight = min(room.sight, max(plane.w, farthest));
        if (plane.w >= farthest) {
            return;
        }
        --room.count;
    }
    int k = room.count++;
    for (; k > 0 && room.plane[k - 1].w > plane.w; --k) {
        room.plane[k] = room.plane[k - 1];
        room.wall[k] = room.wall[k - 1];
    }
    room.plane[k] = plane;
    room.wall[k] = wall;
}

FUNC void clearRoom(INOUT(Room) room) {
    room.count = 0;
    room.screening = 0;
    room.slack = real(0);
    room.sight = real(2) * wallReach;
}

FUNC void addWall(INOUT(Room) room, vec4 plane, int wall) {
    addPlane(room, plane, wall);
    room.screening += screeningOf(wallShape(wall));
}

// Whether what lies at `offset` from a room's point is on the room's side of one of its planes.
PURE bool isInFront(vec4 plane, vec3 offset) {
    return dot(vec3(plane), offset) + plane.w > real(0);
}

PURE bool isInSight(real sight, vec3 offset) {
    return dot(offset, offset) < sight * sight;
}

// Slides a move along the planes so that it ends `margin` clear of them, then shortens it where a wedge defeats that.
PURE vec3 confine(INOUT(Room) room, vec3 move, real margin) {
    for (int k = 0; k < room.count; ++k) {
        vec3 normal = vec3(room.plane[k]);
        real lack = margin - room.plane[k].w;
        move += normal * max(min(lack, real(0.1) * lack) - dot(move, normal), real(0));
    }
    real share = min(real(1), real(0.5) * max(room.sight - margin, real(0)) / max(length(move), real(1e-20)));
    for (int k = 0; k < room.count; ++k) {
        real approach = -dot(move, vec3(room.plane[k]));
        real allowed = max(room.plane[k].w - real(0.5) * margin, real(0));
        if (approach * share > allowed) {
            share = allowed / approach;
        }
    }
    return share * move;
}
