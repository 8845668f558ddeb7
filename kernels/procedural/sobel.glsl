// The size of each colour's gradient by Sobel's operator, or else the colour itself, as pixels.
#include "procedural/pixels.glsl"

PARAM(int, findsEdges);
INPUT(vec4, colors);
IMAGE(picture);

FUNC vec3 colorAt(ivec2 place) {
    return vec3(load(colors, pixelAt(place)));
}

// A central difference along an axis, smoothed across it.
FUNC vec3 slopeAlong(ivec2 at, ivec2 axis) {
    ivec2 across = ivec2(axis.y, axis.x);
    return colorAt(at + axis - across) + real(2) * colorAt(at + axis) + colorAt(at + axis + across) -
           (colorAt(at - axis - across) + real(2) * colorAt(at - axis) + colorAt(at - axis + across));
}

FUNC void run(int pixel) {
    ivec2 at = placeOf(pixel);
    vec3 color = colorAt(at);
    if (findsEdges != 0) {
        vec3 right = slopeAlong(at, ivec2(1, 0));
        vec3 up = slopeAlong(at, ivec2(0, 1));
        color = sqrt(right * right + up * up);
    }
    store(picture, pixel, opaquePixel(ivec3(min(color + real(0.5), real(255)))));
}
