// Cubes of cells that a ray can cross at once, since the liquid's surface is not in them. Needs box.glsl.

CONSTANT int brickSide = 4;
CONSTANT int dryBrick = 0;
CONSTANT int wetBrick = 1;
CONSTANT int mixedBrick = 2;

PARAM(real, level); // the density at the surface

FUNC ivec3 brickCounts() {
    return (cells + brickSide - 1) / brickSide;
}
