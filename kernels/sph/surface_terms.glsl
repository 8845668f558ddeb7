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
