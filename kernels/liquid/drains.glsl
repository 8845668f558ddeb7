// Needs solids.glsl.

PARAM(int, drainCount); // They follow the walls in wallShapes.
PARAM(real, thinness);  // metres; a thinner drain is padded to this, so that one that lies on a wall reaches the liquid

FUNC bool isDrained(vec3 point) {
    bool isWithin = false;
    for (int drain = wallCount; drain < wallCount + drainCount; ++drain) {
        Slab slab = slabOfWall(drain, point);
        isWithin = isWithin || slab.plane.w < real(0.5) * max(thinness - slab.thickness, real(0));
    }
    return isWithin;
}
