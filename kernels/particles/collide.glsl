// Advances equal spheres by one step of symplectic Euler. A contact is a linear spring and dashpot (Cundall and Strack
// 1979), with Coulomb friction that turns viscous as the slip dies (Haff and Werner 1986).
#include "common/neighbors.glsl"
#include "particles/surroundings.glsl"

PARAM(real, sphereRadius);
PARAM(real, spring);  // 1/s^2: how fast a metre of overlap parts a pair
PARAM(real, dashpot); // 1/s
PARAM(vec3, keepLow);
PARAM(vec3, keepHigh);
INPUT(vec4, places);
INPUT(vec4, motions);
INPUT(vec4, spins); // angular velocity times radius, and the number of contacts in the last step
OUTPUT(vec4, nextPlaces);
OUTPUT(vec4, nextMotions);
OUTPUT(vec4, nextSpins);

CONSTANT real massOverInertia = real(2.5); // of a solid sphere, times its radius squared

struct Load {
    vec3 acceleration;
    vec3 spinUp;
    real contacts;
};

struct Contact {
    vec3 normal; // toward this sphere
    real overlap;
    vec3 velocity; // less the other's
    vec3 spin;     // with the other's added
    real crowd;    // the larger of the two's numbers of contacts
    real share;    // of the relative acceleration: a half against a sphere, and all against a wall
};

// The dashpot fades in and out over a step's travel, or a collision would depend on where in a step it began.
FUNC real pushOf(real overlap, real parting) {
    return spring * overlap - dashpot * clamp(parting, -overlap / timeStep, overlap / timeStep);
}

// Friction takes at most what stops the slip in a step, shared among a sphere's contacts.
FUNC void addContact(INOUT(Load) sum, Contact contact, real coefficient) {
    real parting = dot(contact.velocity, contact.normal);
    real push = pushOf(contact.overlap, parting);
    vec3 slip = contact.velocity - parting * contact.normal - cross(contact.spin, contact.normal);
    real sticking = real(1) / ((real(1) + massOverInertia) * timeStep * max(contact.crowd, real(1)));
    real sliding = coefficient * max(push, real(0)) * reciprocalRoot(dot(slip, slip) + real(1e-30));
    vec3 rub = -contact.share * min(sticking, sliding) * slip;
    sum.acceleration += contact.share * push * contact.normal + rub;
    sum.spinUp += massOverInertia * cross(rub, contact.normal);
    sum.contacts += real(1);
}

FUNC void addSpheres(INOUT(Load) sum, vec3 position, vec3 velocity, vec4 spin) {
    real diameter = real(2) * sphereRadius;
    // Runs are so short here that it is quicker to test a whole box of them than to trim each to the sphere.
    ivec3 first = cellOf(position - diameter);
    ivec3 last = cellOf(position + diameter);
    for (ivec3 cell = first; cell.z <= last.z;
         cell = cell.y < last.y ? cell + ivec3(0, 1, 0) : ivec3(first.x, first.y, cell.z + 1)) {
        ivec2 slots = slotsOfKeys(keyOf(cell), keyOf(cell) + last.x - first.x + 1);
        for (int other = slots.x; other < slots.y; ++other) {
            vec3 apart = position - vec3(load(places, other));
            real squared = dot(apart, apart);
            if (squared < diameter * diameter && squared > real(0)) {
                vec4 otherSpin = load(spins, other);
                Contact contact;
                contact.normal = apart * reciprocalRoot(squared);
                contact.overlap = diameter - sqrt(squared);
                contact.velocity = velocity - vec3(load(motions, other));
                contact.spin = vec3(spin + otherSpin);
                contact.crowd = max(spin.w, otherSpin.w);
                contact.share = real(0.5);
                addContact(sum, contact, friction);
            }
        }
    }
}

FUNC void addWalls(INOUT(Load) sum, vec3 position, vec3 velocity, vec4 spin) {
    for (int wall = 0; wall < wallCount; ++wall) {
        vec4 plane = nearestPlane(wallShape(wall), position);
        if (plane.w < sphereRadius) {
            Contact contact;
            contact.normal = vec3(plane);
            contact.overlap = sphereRadius - plane.w;
            contact.velocity = velocity;
            contact.spin = vec3(spin);
            contact.crowd = spin.w;
            contact.share = real(1);
            addContact(sum, contact, isNoSlip(wall) ? friction : real(0));
        }
    }
}

FUNC void run(int slot) {
    vec4 place = load(places, slot);
    vec3 position = vec3(place);
    vec3 velocity = vec3(load(motions, slot));
    vec4 spin = load(spins, slot);
    if (place.w > real(0)) {
        Load sum;
        sum.acceleration = fieldAt(position);
        sum.spinUp = vec3(real(0));
        sum.contacts = real(0);
        addSpheres(sum, position, velocity, spin);
        addWalls(sum, position, velocity, spin);
        velocity = kicked(velocity, sum.acceleration);
        spin = vec4(vec3(spin) + timeStep * sum.spinUp, sum.contacts);
        // Springs stop a sphere long before its centre meets a wall, unless it is crushed against one.
        position += bounce(position, timeStep * velocity, velocity, vec3(real(0)), real(0));
    }
    store(nextPlaces, slot, vec4(position, position == clamp(position, keepLow, keepHigh) ? place.w : real(0)));
    store(nextMotions, slot, vec4(velocity, real(0)));
    store(nextSpins, slot, spin);
}
