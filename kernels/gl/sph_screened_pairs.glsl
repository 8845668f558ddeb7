// Does the pairs again, plainly, for the few particles that a wall may part from their neighbours.
#include "sph/pair_rates.glsl"

void main() {
    int offset = int(gl_GlobalInvocationID.x);
    if (offset < launchCount && wallCount > faceCount) {
        Room room;
        findRoom(vec3(load(places, launchFirst + offset)), faceCount, room);
        if (room.screening >= 2) {
            run(launchFirst + offset);
        }
    }
}
