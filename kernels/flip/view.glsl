// What a point sees of the fluid: the side of each solid near it that it is on. Needs nodes.glsl.

FUNC void lookAround(vec3 point, int firstWall, INOUT(Room) room) {
    findRoom(point, firstWall, room);
    sharpenMeshes(room, point, real(0.5) * pitch.x);
}

PURE bool isInRoom(INOUT(Room) room, vec3 offset) {
    bool isWithin = true;
    for (int k = 0; k < room.count; ++k) {
        isWithin = isWithin && isInFront(room.plane[k], offset);
    }
    return isWithin;
}
