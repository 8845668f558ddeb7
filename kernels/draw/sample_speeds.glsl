#include "draw/sample.glsl"

INPUT(fvec4, values); // in w

FUNC void run(int element) {
    store(samples, element, load(values, sampledBy(element)).w);
}
