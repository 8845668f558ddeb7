// Ramps of red, green and blue that slide by a pixel each frame.
#include "procedural/pixels.glsl"

PARAM(int, frame);
IMAGE(picture);

FUNC void run(int pixel) {
    ivec2 at = placeOf(pixel);
    store(picture, pixel, opaquePixel((ivec3(at, at.x + at.y) + frame) & 255));
}
