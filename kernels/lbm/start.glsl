// The state at time 0: the given velocity, and what makes that incompressible, from a grid that may be coarser.
#include "lbm/lattice.glsl"
#include "lbm/masks.glsl"

PARAM(int, firstGiven); // the cell of the first given velocity, or -1 if that one holds everywhere
PARAM(ivec3, coarseCells);
PARAM(vec3, coarsePitch);
INPUT(vec4, given);
INPUT(vec4, corrections); // w: the pressure over the density

FUNC Moments started(int element) {
    vec3 at = centerOf(cellAt(element)) / coarsePitch + real(0.5) * vec3(coarseCells - 1);
    vec4 flow = load(given, firstGiven < 0 ? 0 : element - firstGiven);
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 node = ivec3(floor(at)) + cornerOf(corner);
        int index = indexIn(coarseCells, fitted(node, coarseCells));
        flow += cornerWeight(at, node) * load(corrections, index);
    }
    flow *= isSolid(element) && !has(movingSolids) ? real(0) : perSpeed;
    return equilibriumOf(real(3) * perSpeed * flow.w, vec3(flow) + real(0.5) * vec3(drive));
}
