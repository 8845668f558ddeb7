// Needs nodes.glsl.

INPUT(vec4, pressures); // over the density, in quads

FUNC real pressureAt(ivec3 cell) {
    ivec3 within = fitted(cell, cells);
    return laneOf(load(pressures, quadHolding(within)), within.x & 3);
}

// The pressure is zero on an open face of the domain.
FUNC real pressureSlope(ivec3 node, int axis) {
    real own = pressureAt(node);
    real rise = own - pressureAt(node - unit(axis));
    if (borderOf(node, axis) == openKind) {
        rise = (countAlong(node, axis) == 0 ? real(2) : real(-2)) * own;
    }
    return rise / along(pitch, axis);
}
