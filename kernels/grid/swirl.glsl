// Each cell's vorticity and its size, for confine.glsl.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "grid/between.glsl"

OUTPUT(vec4, vorticities);

FUNC void run(int element) {
    vec3 vorticity = vorticityIn(fitted(nodeAt(element), cells));
    store(vorticities, element, vec4(vorticity, length(vorticity)));
}
