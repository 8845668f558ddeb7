// What particles do to each other.
#include "common/clock.glsl"
#include "common/features.glsl"
#include "common/frame.glsl"
#include "common/neighbors.glsl"
#include "common/solids.glsl"
#include "common/sight.glsl"
#include "sph/formulas.glsl"

PARAM(real, support);
PARAM(real, inverseSupport);
PARAM(real, softening);       // m^2; keeps a particle's pair with itself finite
PARAM(real, stiffness);       // sound speed^2 over the friction, which is 2 (dimensions + 2) viscosity
PARAM(real, farRelief);       // 1/m^2
PARAM(real, diffusion);       // 2 delta h sound speed
PARAM(real, slopePerGravity); // diffusion / sound speed^2
PARAM(vec4, rateScale);       // the kernel's normalisation; for the acceleration, times the friction
INPUT(vec4, places);
INPUT(vec4, motions);

LOCAL(vec3, restingSlope); // diffusion times the gradient of compression in water at rest

FUNC void feelGravity() {
    restingSlope = slopePerGravity * restingPart(gravityAtCenter());
}

struct Particle {
    vec3 position;
    real volume;
    vec3 velocity;
    real pressure; // over density and the friction, which saves each pair a product
    real head;     // what diffuses: the compression beyond its hydrostatic part (Fourtakas et al. 2019)
};

FUNC Particle particleOf(vec4 place, vec4 motion) {
    Particle particle;
    particle.position = vec3(place);
    particle.volume = place.w;
    particle.velocity = vec3(motion);
    particle.pressure = stiffness * motion.w;
    particle.head = diffusion * motion.w - dot(restingSlope, particle.position);
    return particle;
}

FUNC Particle particleAt(int slot) {
    return particleOf(load(places, slot), load(motions, slot));
}

// Another particle as it appears from a room's point: where the way to it would end if it were pulled straight.
FUNC Particle seenFrom(INOUT(Room) room, vec3 point, Particle other) {
    vec4 way = wayBetween(room, point, other.position);
    if (way.w >= support) {
        other.volume = real(0);
    } else if (way.w > real(0)) {
        vec3 heading = normalize(vec3(way) - point);
        vec3 edge = wallVelocity(room.wall[0], vec3(way));
        other.velocity = edge + heading * dot(other.velocity - edge, normalize(other.position - vec3(way)));
        other.position = point + way.w * heading;
    }
    return other;
}

// Pressure and continuity after Monaghan (1992), viscosity after Monaghan and Gingold (1983), and density diffusion
// after Molteni and Colagrossi (2009). The relief turns the friction of far pairs around, so that in smooth flow they
// undo the artificial viscosity of near ones. Noise from one particle to the next is still damped.
FUNC vec4 addPair(vec4 sum, Particle self, Particle other) {
    vec3 apart = self.position - other.position;
    real squared = softening + apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
    real weight = other.volume * wendlandSlope(sqrt(squared), inverseSupport);
    real parting = dot(self.velocity - other.velocity, apart);
    real push = weight * (self.pressure + other.pressure - parting * (real(1) / squared - farRelief));
    return vec4(vec3(sum) + push * apart, sum.w + weight * (other.head - self.head - parting));
}

FUNC vec4 sumPairs(Particle self) {
    vec4 sum = vec4(real(0));
    if (self.volume > real(0)) {
        Room room;
        findRoom(self.position, faceCount, room);
        ivec4 block = columnsNear(self.position, self.position, support);
        for (int column = 0; column < block.w; ++column) {
            ivec2 slots = runInBlock(self.position, self.position, support, block, column);
            for (int j = slots.x; j < slots.y; ++j) {
                if (isInSight(support, vec3(load(places, j)) - self.position)) {
                    sum = addPair(sum, self, seenFrom(room, self.position, particleAt(j)));
                }
            }
        }
    }
    return sum;
}
