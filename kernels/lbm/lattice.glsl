// What every kernel of the lattice Boltzmann solver begins with. An element is a cell unless it says otherwise.
#include "pressure/quads.glsl"
#include "common/features.glsl"
#include "grid/cells.glsl"
#include "lbm/formulas.glsl"

PARAM(real, perSpeed); // a step over a cell, in s/m
PARAM(vec4, drive);    // what each step adds to the velocity, and in w to the density

FUNC ivec3 cellAt(int element) {
    isInner = false;
    return placeIn(cells, element);
}

// A flat lattice is its own neighbour along y, which makes it D2Q9.
FUNC ivec3 offsetOf(int pair) {
    return headingOf(pair) * ivec3(1, has(flatLattice) ? 0 : 1, 1);
}

// The velocity, and the pressure over the density, in SI units. Half of the drive is not yet felt.
FUNC vec4 flowOf(Moments moments) {
    return vec4(moments.velocity - real(0.5) * vec3(drive), moments.density / (real(3) * perSpeed)) / perSpeed;
}
