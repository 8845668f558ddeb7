// The kick of the particles that have a face of the domain in reach, and no solid.
#include "sph/kick.glsl"

void main() {
    int slot = launchFirst + int(gl_GlobalInvocationID.x);
    if (slot < launchFirst + launchCount && isNearWalls(slot, 0, overlap * wallReach) &&
        !isNearWalls(slot, faceCount, wallReach)) {
        run(slot);
    }
}
