// Takes the present flow into its mean over time.
#include "lbm/lattice.glsl"
#include "lbm/read.glsl"

PARAM(real, share);
UPDATE(vec4, means);

FUNC void run(int element) {
    vec4 mean = load(means, element);
    store(means, element, mean + share * (flowOf(unpacked(storedAt(element))) - mean));
}
