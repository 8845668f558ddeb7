// Each quad's term in the statistics, ready to be reduced.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "grid/between.glsl"
#include "grid/pressures.glsl"
#include "grid/scalars.glsl"

CONSTANT int tallySpeed = 0;
CONSTANT int tallyEnergy = 1;
CONSTANT int tallySmoke = 2;
CONSTANT int tallyPressure = 3;
CONSTANT int tallyFluid = 4;

PARAM(int, quantity);
PARAM(int, region); // or -1 for the whole domain
OUTPUT(real, terms);

// The share of a cell that is fluid, from its faces.
FUNC real fluidIn(ivec3 cell) {
    real closed = real(0);
    for (int axis = 0; axis < 3 && cutAt(cell) != 0; ++axis) {
        closed += closureOf(cutAt(cell), axis) + closureOf(cutAt(cell + unit(axis)), axis);
    }
    return real(1) - closed / real(cells.y > 1 ? 6 : 4);
}

FUNC real valueIn(ivec3 cell) {
    if (quantity == tallyEnergy) {
        return real(0.25) * (dot(lowerSpeeds(cell), lowerSpeeds(cell)) + dot(upperSpeeds(cell), upperSpeeds(cell)));
    }
    if (quantity == tallySmoke) {
        real within = region < 0 ? real(1) : saturate(real(0.5) - planeOfWall(region, centerOf(cell)).w / pitch.x);
        return within * scalarsIn(cell).x;
    }
    return quantity == tallyPressure ? pressureAt(cell) : real(1);
}

FUNC void run(int element) {
    ivec3 cell = firstCellIn(element);
    real term = real(0);
    for (int end = min(cell.x + 4, cells.x); cell.x < end; ++cell.x) {
        term = quantity == tallySpeed ? max(term, length(velocityIn(cell))) : term + fluidIn(cell) * valueIn(cell);
    }
    store(terms, element, term);
}
