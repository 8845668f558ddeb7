// The kick of the particles near a solid, a thread each. A team of lanes with barriers between survey() and advance(),
// as CUDA has, gives wrong results on NVIDIA's GL driver.
#include "sph/kick.glsl"

void main() {
    int slot = launchFirst + int(gl_GlobalInvocationID.x);
    if (slot < launchFirst + launchCount && isNearWalls(slot, faceCount, overlap * wallReach)) {
        run(slot);
    }
}
