// What a scene uses, as bits. Schedules compile them in, so that a scene does not pay for what it lacks.

FEATURES;

CONSTANT int movingTank = 1;
CONSTANT int movingSolids = 2;
CONSTANT int meshSolids = 4;
CONSTANT int narrowMoments = 8;
CONSTANT int flatLattice = 16;

FUNC bool has(int feature) {
    return (features & feature) != 0;
}
