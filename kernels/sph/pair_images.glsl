// Adds the pairs that reach across periodic faces.
#include "sph/pairs.glsl"

UPDATE(vec4, rates);

FUNC void run(int slot) {
    feelGravity();
    Particle self = particleAt(slot);
    vec3 position = self.position;
    vec4 sum = vec4(real(0));
    for (int image = 1; image < imageCount; ++image) {
        vec4 at = imageOf(position, image, support);
        if (at.w > real(0)) {
            self.position = vec3(at);
            sum += sumPairs(self);
        }
    }
    store(rates, slot, load(rates, slot) + sum * rateScale);
}
