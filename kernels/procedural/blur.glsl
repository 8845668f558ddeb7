// A Gaussian blur along one axis, cut off at three standard deviations.
#include "procedural/pixels.glsl"

PARAM(ivec2, axis);
PARAM(real, deviation); // pixels
INPUT(vec4, colors);
OUTPUT(vec4, blurred);

FUNC void run(int pixel) {
    int reach = int(ceil(real(3) * deviation));
    vec4 sum = vec4(real(0));
    real weights = real(0);
    for (int offset = -reach; offset <= reach; ++offset) {
        real weight = exp(real(-0.5) * real(offset * offset) / (deviation * deviation));
        sum += weight * load(colors, pixelAt(placeOf(pixel) + offset * axis));
        weights += weight;
    }
    store(blurred, pixel, sum / weights);
}
