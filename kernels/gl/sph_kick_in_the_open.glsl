// The kick of the particles that have no wall in reach. With an empty room it needs few registers.
#include "sph/kick.glsl"

void main() {
    int slot = launchFirst + int(gl_GlobalInvocationID.x);
    if (slot < launchFirst + launchCount && !isNearWalls(slot, 0, wallReach)) {
        Room room;
        room.count = 0;
        Wetness wetness;
        feelGravity(slot);
        advance(slot, room, wetness, uniformShare(0.0));
    }
}
