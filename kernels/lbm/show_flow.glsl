// Writes the velocity and the pressure of each cell.
#include "lbm/lattice.glsl"
#include "lbm/field.glsl"

PARAM(real, density);
OUTPUT(fvec4, values);

FUNC void run(int element) {
    vec4 flow = flowAt(cellAt(element));
    store(values, element, fvec4(vec4(vec3(flow), density * flow.w)));
}
