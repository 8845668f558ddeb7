// What every kernel of the lattice Boltzmann solver begins with. An element is a cell unless it says otherwise.
#include "pressure/quads.glsl"
#include "common/features.glsl"
#include "grid/cells.glsl"
#include "lbm/formulas.glsl"

PARAM(real, perSpeed);   // a step over a cell, in s/m
PARAM(vec4, drive);      // what each step adds to the velocity, and in w to the density
PARAM(ivec2, ownLayers); // of the box: the first that is this rank's, and the end of those

FUNC ivec3 cellAt(int element) {
    isInner = false;
    return placeIn(cells, element);
}

FUNC ivec3 wholeCells() {
    return cells + ivec3(0, 0, unheld.x + unheld.y);
}

// A cell of the box, among those of the whole lattice. A slab's rim may lie across a periodic face.
FUNC ivec3 inWhole(ivec3 cell) {
    int layer = cell.z + unheld.x;
    int total = wholeCells().z;
    return ivec3(cell.x, cell.y, layer + (layer < 0 ? total : 0) - (layer >= total ? total : 0));
}

FUNC bool isOwnLayer(int layer) {
    return layer >= ownLayers.x && layer < ownLayers.y;
}

// True on just one rank, since all round alike.
FUNC bool isOwnPoint(vec3 point) {
    real total = real(wholeCells().z);
    return isOwnLayer(int(clamp(point.z / pitch.z + real(0.5) * total, real(0), total - real(1))) - unheld.x);
}

// A flat lattice is its own neighbour along y, which makes it D2Q9.
FUNC ivec3 offsetOf(int pair) {
    return headingOf(pair) * ivec3(1, has(flatLattice) ? 0 : 1, 1);
}

// The velocity, and the pressure over the density, in SI units. Half of the drive is not yet felt.
FUNC vec4 flowOf(Moments moments) {
    return vec4(moments.velocity - real(0.5) * vec3(drive), moments.density / (real(3) * perSpeed)) / perSpeed;
}
