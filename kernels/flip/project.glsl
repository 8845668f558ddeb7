// Takes the pressure's gradient from the velocities on the wet faces.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "grid/pressures.glsl"
#include "flip/faces.glsl"
#include "flip/shares.glsl"

PARAM(real, kick); // seconds
UPDATE(vec4, velocities);

FUNC real riseAcross(ivec3 node, int axis) {
    real upper = shareIn(node);
    real lower = shareIn(node - unit(axis));
    if (lower <= real(0.5)) {
        return pressureAt(node) / wayToSurface(upper, lower);
    }
    real below = pressureAt(node - unit(axis));
    return upper > real(0.5) ? pressureAt(node) - below : -below / wayToSurface(lower, upper);
}

FUNC void run(int element) {
    ivec3 node = nodeAt(element);
    isInner = liesWithin(node);
    vec4 speeds = load(velocities, element);
    for (int axis = 0; axis < 3; ++axis) {
        if (kindOfFace(speeds, axis) == wetFace) {
            speeds -= laneMask(axis) * kick * riseAcross(node, axis) / along(pitch, axis);
        }
    }
    store(velocities, element, speeds);
}
