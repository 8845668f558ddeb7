// The kick of the particles that have no wall in reach, or one face of the domain. A room whose size is known when the
// shader is compiled stays in registers.
#include "sph/kick.glsl"

void main() {
    int slot = launchFirst + int(gl_GlobalInvocationID.x);
    int face = slot < launchFirst + launchCount ? soleFaceNear(slot, 0, wallReach) : moreThanAFace;
    if (face == noWall) {
        Room room;
        clearRoom(room);
        Wetness wetness;
        feelGravity(slot);
        advance(slot, room, wetness, uniformShare(0.0));
    } else if (face != moreThanAFace) {
        vec3 position = vec3(load(places, slot));
        Room room;
        clearRoom(room);
        room.count = 1;
        room.plane[0] = planeOfWall(face, position);
        room.wall[0] = face;
        Wetness wetness;
        wetness.of[0] = wetnessOf(position, room, 0);
        feelGravity(slot);
        advance(slot, room, wetness, uniformShare(0.0));
    }
}
