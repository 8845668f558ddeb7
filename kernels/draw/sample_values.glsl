#include "draw/sample.glsl"

INPUT(float, values);

FUNC void run(int element) {
    store(samples, element, load(values, sampledBy(element)));
}
