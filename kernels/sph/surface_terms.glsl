// What the two passes of surface tension share.
#include "common/clock.glsl"
#include "common/features.glsl"
#include "common/frame.glsl"
#include "common/neighbors.glsl"
#include "common/solids.glsl"
#include "common/sight.glsl"
#include "sph/formulas.glsl"
#include "sph/wall_shade.glsl"

INPUT(vec4, places);

// A particle and one that it sees.
struct Sighting {
    int slot;
    int other;
    vec3 offset;
    Share share; // of the kernel, that the other fills
};
