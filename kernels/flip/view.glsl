// What a point sees of the fluid: the side of each solid near it that it is on. Needs nodes.glsl.

// The field cannot tell the sides of a thin mesh apart close to it, and the triangles cannot tell the inside of a thick
// one.
FUNC void lookAround(vec3 point, int firstWall, INOUT(Room) room) {
    findRoom(point, firstWall, room);
    bool isThin = has(meshSolids);
    for (int k = 0; k < room.count && isThin; ++k) {
        isThin = !isMesh(room.wall[k]) || room.plane[k].w > real(0.5) * pitch.x ||
                 sideOfWall(room.wall[k], point).thickness <= length(cellSize());
    }
    if (isThin) {
        sharpenMeshes(room, point, real(0.5) * pitch.x);
    }
}

PURE bool isInRoom(INOUT(Room) room, vec3 offset) {
    bool isWithin = true;
    for (int k = 0; k < room.count; ++k) {
        isWithin = isWithin && isInFront(room.plane[k], offset);
    }
    return isWithin;
}
