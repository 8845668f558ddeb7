// Periodic faces. What is near one also meets what is near its image, a period away.

PARAM(vec3, period); // zero along the other axes

CONSTANT int imageCount = 8;

FUNC vec3 wrapped(vec3 point) {
    return point + period * (step(point, real(-0.5) * period) - step(real(0.5) * period, point));
}

// Image 0 is the point itself. w is 1 if the image is within `reach` of the domain, and 0 if it is to be skipped.
FUNC vec4 imageOf(vec3 point, int image, real reach) {
    vec3 axes = vec3(ivec3(image & 1, (image >> 1) & 1, image >> 2));
    vec3 shift = axes * period * (step(point, reach - real(0.5) * period) - step(real(0.5) * period - reach, point));
    return vec4(point + shift, abs(sign(shift)) == axes ? 1 : 0);
}

// No pressure can balance a pull along a periodic axis.
FUNC vec3 restingPart(vec3 pull) {
    return pull * step(period, vec3(real(0)));
}
