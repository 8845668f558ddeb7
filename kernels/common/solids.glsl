// Walls of any kind, where they are now. Needs features.glsl.
#include "common/body.glsl"
#include "common/shapes.glsl"
#include "common/walls.glsl"
#include "common/mesh.glsl"

// -1 for a wall that stands still.
FUNC int bodyOf(int wall) {
    return has(movingSolids) ? int(load(wallShapes, 2 * wall + 1).w) / bodyFactor - 1 : -1;
}

FUNC bool isMesh(int wall) {
    return has(meshSolids) && wallShape(wall).kind == meshKind;
}

// Into the coordinates of a wall's Shape, and back.
FUNC vec3 towardShape(int wall, vec3 point) {
    int body = bodyOf(wall);
    return body < 0 ? point : turnedBack(bodyTurn(body), point - bodyCenter(body));
}

FUNC vec4 pointFromShape(int wall, vec4 point) {
    int body = bodyOf(wall);
    return body < 0 ? point : vec4(bodyCenter(body) + turned(bodyTurn(body), vec3(point)), point.w);
}

FUNC vec4 planeFromShape(int wall, vec4 plane) {
    int body = bodyOf(wall);
    return body < 0 ? plane : vec4(turned(bodyTurn(body), vec3(plane)), plane.w);
}

FUNC vec3 wallVelocity(int wall, vec3 point) {
    int body = bodyOf(wall);
    return body < 0 ? vec3(real(0)) : bodyVelocity(body, point);
}

// Only a mesh's thickness is filled in, since it comes for nothing.
FUNC Slab sideOfWall(int wall, vec3 point) {
    Slab slab;
    if (isMesh(wall)) {
        slab = slabOfMesh(wallShape(wall), towardShape(wall, point));
    } else {
        slab.plane = nearestPlane(wallShape(wall), towardShape(wall, point));
        slab.thickness = real(0);
    }
    slab.plane = planeFromShape(wall, slab.plane);
    return slab;
}

FUNC vec4 planeOfWall(int wall, vec3 point) {
    return sideOfWall(wall, point).plane;
}

// Of a convex solid, behind the plane that is nearest to a point.
BULKY real thicknessAt(int wall, vec3 point) {
    vec3 local = towardShape(wall, point);
    vec4 plane = nearestPlane(wallShape(wall), local);
    return reachAlong(wallShape(wall), local, -vec3(plane)) - plane.w;
}

FUNC Slab slabOfWall(int wall, vec3 point) {
    Slab slab = sideOfWall(wall, point);
    slab.thickness = isMesh(wall) ? slab.thickness : thicknessAt(wall, point);
    return slab;
}

// Adds the side of a mesh that is nearest to a point at an offset, if it rises from the nearest side and is new.
// Returns it, or zero.
FUNC vec4 addSide(INOUT(Room) room, int wall, vec3 point, vec4 nearest, vec3 offset) {
    Slab slab = sideOfWall(wall, point + offset);
    vec4 plane = shifted(slab, -offset).plane;
    real rise = nearest.w + dot(vec3(nearest), offset - slab.plane.w * vec3(slab.plane));
    bool isSeen = abs(slab.plane.w) < real(0.99) * wallReach;
    if (isSeen && rise > real(0.005) * wallReach && dot(vec3(nearest), vec3(plane)) > real(0.1)) {
        room.slack = max(room.slack, min(real(4) * rise, real(0.25) * wallReach));
    }
    bool isNew = isSeen && rise > real(0.05) * wallReach &&
                 plane.w > clamp(nearest.w - real(0.15) * wallReach, real(0), real(0.3) * wallReach) &&
                 wallReach > plane.w;
    for (int k = 0; k < room.count; ++k) {
        isNew = isNew && (room.wall[k] != wall || dot(vec3(room.plane[k]), vec3(plane)) < real(0.85));
    }
    if (!isNew) {
        return vec4(real(0));
    }
    addPlane(room, plane, wall);
    return plane;
}

// What takes a point far enough from a side that others come into view.
FUNC vec3 liftFrom(vec4 plane) {
    return max(real(0.6) * wallReach - plane.w, real(0)) * vec3(plane);
}

// A hollow in a mesh shows a point several sides. They are sought in five directions, and then both ways along the
// crease that the nearest two make.
BULKY void addHollow(INOUT(Room) room, int wall, vec3 point, vec4 nearest) {
    vec3 normal = vec3(nearest);
    vec3 across = normalize(cross(normal, abs(normal.z) < real(0.8) ? vec3(0, 0, 1) : vec3(1, 0, 0)));
    vec4 second = vec4(vec3(real(0)), wallReach);
    for (int look = 0; look < (second.w < wallReach ? 7 : 5); ++look) {
        across = cross(normal, across);
        vec3 direction = look < 4 ? across : normal;
        vec3 lift = liftFrom(nearest);
        if (look > 4) {
            direction = real(2 * look - 11) * normalize(cross(normal, vec3(second)));
            lift += liftFrom(second);
        }
        vec4 side = addSide(room, wall, point, nearest, lift + real(0.5) * wallReach * direction);
        if (look < 5 && second.w > side.w && length(cross(normal, vec3(side))) > real(0.5)) {
            second = side;
        }
    }
}

// Walls before `firstWall` are left out.
FUNC void findRoom(vec3 point, int firstWall, INOUT(Room) room) {
    clearRoom(room);
    for (int wall = firstWall; wall < wallCount; ++wall) {
        vec4 plane = planeOfWall(wall, point);
        if (plane.w < wallReach) {
            addWall(room, plane, wall);
            if (isMesh(wall)) {
                addHollow(room, wall, point, plane);
            }
        }
    }
}

// A plane of the room, moved so that all of its wall lies behind it.
FUNC vec4 screenOf(INOUT(Room) room, int k) {
    return has(meshSolids) ? room.plane[k] - vec4(vec3(real(0)), room.slack) : room.plane[k];
}

// Of plane k, at its foot.
FUNC vec3 planeVelocity(INOUT(Room) room, int k, vec3 point) {
    return wallVelocity(room.wall[k], point - room.plane[k].w * vec3(room.plane[k]));
}

// Makes a mesh's nearest plane exact where it is within `radius`. Returns how far a point can go and cross no triangle.
// A point that has been crushed deep into a mesh keeps the plane that leads out.
FUNC real sharpenMeshes(INOUT(Room) room, vec3 point, real radius) {
    real leeway = wallReach;
    for (int k = 0; has(meshSolids) && k < room.count; ++k) {
        int wall = room.wall[k];
        bool isFirst = isMesh(wall);
        for (int nearer = 0; nearer < k; ++nearer) {
            isFirst = isFirst && room.wall[nearer] != wall;
        }
        real fieldError = real(0.45) * wallShape(wall).b.y; // at most a sample's diagonal
        real gap = room.plane[k].w;
        if (isFirst && gap > -fieldError && gap < radius + fieldError) {
            vec4 exact = nearestOnMesh(wallShape(wall), towardShape(wall, point), radius);
            for (int side = k; side < room.count; ++side) {
                room.plane[side].w = room.wall[side] == wall ? max(room.plane[side].w, exact.w) : room.plane[side].w;
            }
            room.plane[k] = radius > exact.w ? planeFromShape(wall, exact) : room.plane[k];
            leeway = min(leeway, real(0.7) * exact.w);
        }
    }
    return leeway;
}

// As confine(), among walls that move for a time `dt`. It works in the frame of the nearest, and then holds to the
// domain's faces, which win where a solid crushes liquid against them. The room is spent.
FUNC vec3 confineAmongSolids(INOUT(Room) room, vec3 point, vec3 move, real dt, real margin, real leeway) {
    vec3 carried = dt * planeVelocity(room, 0, point);
    for (int k = 1; has(movingSolids) && k < room.count; ++k) {
        room.plane[k].w -= dot(dt * planeVelocity(room, k, point) - carried, vec3(room.plane[k]));
    }
    move = confine(room, move - carried, margin);
    if (has(meshSolids)) {
        move *= min(real(1), leeway / max(length(move), real(1e-20)));
    }
    move += carried;
    for (int face = 0; has(movingSolids) && face < faceCount; ++face) {
        vec4 plane = nearestPlane(wallShape(face), point + move);
        move += vec3(plane) * max(real(0.25) * margin - plane.w, real(0));
    }
    return move;
}
