// Points among the cells. Needs box.glsl.

PARAM(real, perMetre);
PARAM(vec3, zeroAt);  // in cells
INPUT(fvec4, points); // w: a number that is negative for a point to skip

FUNC vec3 placeOf(fvec4 point) {
    return zeroAt + perMetre * vec3(point);
}

FUNC bool isAmongCells(fvec4 point) {
    return real(point.w) >= real(0) &&
           all(lessThan(abs(placeOf(point) - real(0.5) * vec3(cells - 1)), real(0.5) * vec3(cells) + real(0.5)));
}
