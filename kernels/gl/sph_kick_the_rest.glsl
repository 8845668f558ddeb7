// The kick of the particles near a solid or several faces, a thread each. A team of lanes with barriers between
// survey() and advance(), as CUDA has, gives wrong results on NVIDIA's GL driver.
#include "sph/kick.glsl"

void main() {
    int slot = launchFirst + int(gl_GlobalInvocationID.x);
    if (slot < launchFirst + launchCount && soleFaceNear(slot, 0, overlap * wallReach) == moreThanAFace) {
        run(slot);
    }
}
