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

BULKY Slab slabOfWall(int wall, vec3 point) {
    Shape shape = wallShape(wall);
    vec3 local = towardShape(wall, point);
    Slab slab;
    if (isMesh(wall)) {
        slab = slabOfMesh(shape, local);
    } else {
        slab.plane = nearestPlane(shape, local);
        slab.thickness = reachAlong(shape, local, -vec3(slab.plane)) - slab.plane.w;
    }
    slab.plane = planeFromShape(wall, slab.plane);
    return slab;
}

FUNC vec4 planeOfWall(int wall, vec3 point) {
    vec3 local = towardShape(wall, point);
    return planeFromShape(wall, isMesh(wall) ? slabOfMesh(wallShape(wall), local).plane
                                             : nearestPlane(wallShape(wall), local));
}

// A hollow in a mesh shows a point several sides. They are found from five points around it, lifted off the nearest.
BULKY void addHollow(INOUT(Room) room, int wall, vec3 point, vec4 nearest) {
    vec3 normal = vec3(nearest);
    vec3 across = normalize(cross(normal, abs(normal.z) < real(0.8) ? vec3(0, 0, 1) : vec3(1, 0, 0)));
    vec3 lift = max(real(0.6) * wallReach - nearest.w, real(0)) * normal;
    for (int side = 0; side < 5; ++side) {
        across = cross(normal, across);
        vec3 offset = lift + real(0.5) * wallReach * (side < 4 ? across : normal);
        Slab slab = slabOfWall(wall, point + offset);
        vec4 plane = shifted(slab, -offset).plane;
        bool isNew = abs(slab.plane.w) < real(0.99) * wallReach && plane.w > nearest.w - real(0.05) * wallReach &&
                     plane.w > real(0) && plane.w < wallReach &&
                     isInFront(nearest - vec4(0, 0, 0, 0.05) * wallReach, offset - slab.plane.w * vec3(slab.plane));
        for (int k = 0; k < room.count; ++k) {
            isNew = isNew && (room.wall[k] != wall || dot(vec3(room.plane[k]), vec3(plane)) < real(0.85));
        }
        if (isNew) {
            addPlane(room, vec4(vec3(plane), max(plane.w, nearest.w)), wall);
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

// A plane of the room that its wall lies behind. A mesh may curve in front of its tangent planes, so theirs are nearer.
FUNC vec4 screenOf(INOUT(Room) room, int k) {
    return room.plane[k] - vec4(0, 0, 0, isMesh(room.wall[k]) ? 0.25 : 0) * wallReach;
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
            room.plane[k] = exact.w < radius ? planeFromShape(wall, exact)
                                             : vec4(vec3(room.plane[k]), max(room.plane[k].w, radius));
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
