// Surface tension as a force on the layer under the surface (Brackbill, Kothe and Zemach 1992). It is minus what the
// pairs give for a uniform pressure of tension times curvature, so a drop at that pressure is at rest. A stress along
// the surface would conserve momentum exactly, but it tears the layer apart.
#include "sph/surface_terms.glsl"

PARAM(real, tension); // over the density
PARAM(real, tangentAxes);
INPUT(vec4, normals);
UPDATE(vec4, rates);

// A least-squares fit of how the normal turns along the surface: its numerator, and its denominator.
FUNC vec4 termOf(Sighting seen) {
    vec3 own = vec3(load(normals, seen.slot));
    vec4 normal = load(normals, seen.other);
    vec3 along = seen.offset - dot(seen.offset, own) * own;
    real weight = seen.share.value * normal.w * saturate(real(1) + dot(own, vec3(normal)));
    return weight * vec4(dot(own - vec3(normal), along), dot(along, along), real(0), real(0));
}

#include "sph/sum_around.glsl"

FUNC void run(int slot) {
    vec4 normal = load(normals, slot);
    gravity = vec3(real(0));
    vec4 fit = normal.w > real(0) ? sumAround(slot) : vec4(real(0));
    real curvature = tangentAxes * clamp(fit.x / max(fit.y, real(1e-30)), real(-2) / wallReach, real(2) / wallReach);
    store(rates, slot, load(rates, slot) + vec4(real(2) * tension * curvature * normal.w * vec3(normal), real(0)));
}
