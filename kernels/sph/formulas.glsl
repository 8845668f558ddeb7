// The formulas of weakly compressible SPH; docs/methods.md derives them.
// Compression is density / rest density - 1; common/between.glsl says how a particle is stored.

// Wendland (1995) C2 kernel: W(r), without its normalisation. Zero beyond the support.
PURE real wendland(real separation, real inverseSupport) {
    real gap = saturate(real(1) - separation * inverseSupport);
    return gap * gap * gap * gap * (real(5) - real(4) * gap);
}

// The same kernel's -W'(r) / r, without its normalisation and a factor 20 / support^2.
PURE real wendlandSlope(real separation, real inverseSupport) {
    real gap = saturate(multiplyAdd(-separation, inverseSupport, real(1)));
    return gap * gap * gap;
}

// The equation of state, over rest density times sound speed squared. It makes pressure / density^2, which is what
// the momentum equation sums, proportional to the compression.
PURE real scaledPressure(real compression) {
    return compression * (real(1) + compression) * (real(1) + compression);
}

// A run has blown up once a particle outruns sound or its density is far from rest. NaN fails these tests too.
PURE bool isSane(vec4 motion, real soundSpeed) {
    return dot(vec3(motion), vec3(motion)) < soundSpeed * soundSpeed && motion.w > real(-0.75) && motion.w < real(1);
}

// In spacings: how far a move ends from a wall, and within what distance a mesh's triangles are tested exactly.
CONSTANT real wallMargin = real(0.15);
CONSTANT real meshSight = real(0.35);
