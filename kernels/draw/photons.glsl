// Sends sunlight through the liquid to the floor. An element is a photon that would land on an even lattice if there
// were no liquid. It gives where it does land, in cells, and how many of those it went through liquid.
#include "draw/surface.glsl"

PARAM(ivec3, lattice);
PARAM(vec3, firstTarget);
PARAM(real, spacing);
PARAM(vec3, sunlight); // its heading
OUTPUT(fvec4, landed);

FUNC void run(int element) {
    vec3 target = firstTarget + spacing * vec3(placeIn(lattice, element));
    vec3 origin = target + real(cells.z + 1) / sunlight.z * sunlight;
    Crossing crossing = crossingOf(origin, sunlight);
    if (crossing.first >= real(0)) {
        vec3 point = origin + crossing.first * sunlight;
        vec3 normal = normalAt(point);
        // It leaves the liquid as it came, as through a pane.
        target +=
            crossing.wet * (refract(sunlight, faceforward(normal, sunlight, normal), real(1) / waterIndex) - sunlight);
        target += (firstTarget.z - target.z) / sunlight.z * sunlight;
    }
    store(landed, element, fvec4(vec4(target, max(crossing.wet, real(0)))));
}
