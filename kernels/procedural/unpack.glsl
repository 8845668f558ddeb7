// From pixels to colours, from 0 to 255, that filters can work on.

INPUT(int, pixels);
OUTPUT(vec4, colors);

FUNC void run(int pixel) {
    store(colors, pixel, vec4((ivec4(load(pixels, pixel)) >> ivec4(0, 8, 16, 24)) & 255));
}
