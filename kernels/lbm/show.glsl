// Writes the field that the renderer draws.
#include "lbm/lattice.glsl"
#include "lbm/field.glsl"

PARAM(int, quantity);
OUTPUT(float, values);

FUNC vec3 vorticityAt(ivec3 cell) {
    vec3 sum = vec3(real(0));
    for (int axis = 0; axis < 3; ++axis) {
        sum += cross(vec3(unit(axis)), vec3(flowAt(cell + offsetOf(axis)) - flowAt(cell - offsetOf(axis))));
    }
    return real(0.5) * sum / pitch.x;
}

FUNC void run(int element) {
    ivec3 cell = cellAt(element);
    real value = length(quantity == velocityQuantity ? vec3(flowAt(cell)) : vorticityAt(cell));
    store(values, element, float(isSolid(element) ? real(-1e-20) : value));
}
