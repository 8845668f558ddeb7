// An image is its rows from the bottom. A pixel is an int, with red in its lowest byte and alpha in its highest.

PARAM(ivec2, imageExtent);

PURE int opaquePixel(ivec3 bytes) {
    return bytes.x + 256 * (bytes.y + 256 * (bytes.z - 256));
}

FUNC ivec2 placeOf(int pixel) {
    return ivec2(pixel % imageExtent.x, pixel / imageExtent.x);
}

// Beyond its border, an image repeats its outermost pixels.
FUNC int pixelAt(ivec2 place) {
    ivec2 within = clamp(place, ivec2(0), imageExtent - 1);
    return within.x + imageExtent.x * within.y;
}
