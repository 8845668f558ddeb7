// Surface tension as a stress along the surface (Lafaurie et al. 1994), whose divergence conserves momentum.
#include "sph/surface_terms.glsl"

PARAM(real, tension); // over the density
INPUT(vec4, normals);
UPDATE(vec4, rates);

// Particles lie where the liquid's share is from 1/2 to 1, and each passes on that share of its stress along the
// surface. The integral of the share over that range is 3/8.
CONSTANT real layerWeight = real(8.0 / 3.0);

PURE vec3 stressOn(vec4 normal, vec3 direction) {
    return normal.w * direction - vec3(normal) * (dot(vec3(normal), direction) / max(normal.w, real(1e-20)));
}

FUNC vec4 termOf(int slot, int other, Share share) {
    return vec4(stressOn(load(normals, slot), share.slope) + stressOn(load(normals, other), share.slope), real(0));
}

#include "sph/sum_around.glsl"

FUNC void run(int slot) {
    vec4 sum = load(places, slot).w > real(0) ? sumAround(slot) : vec4(real(0));
    store(rates, slot, load(rates, slot) + layerWeight * tension * sum);
}
