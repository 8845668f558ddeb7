// Which cells are unknowns. Needs matrix.glsl.

LOOKUP(vec4, inverses); // of the diagonal; an empty box has none

FUNC vec4 inverseAt(ivec3 quad) {
    return isEmptyBox != 0 ? invertDiagonal(quad, rowsOfEmptyBox(quad)) : load(inverses, quadIndex(quad));
}

PURE vec4 unknownsOf(vec4 inverse) {
    return vec4(greaterThan(inverse, vec4(real(0))));
}

// Two Jacobi sweeps with these factors are the Chebyshev polynomial that damps the upper three quarters of the
// spectrum, which is what a grid twice as coarse cannot hold.
CONSTANT real firstSweep = real(0.5617);
CONSTANT real secondSweep = real(1.3896);
