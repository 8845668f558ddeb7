// Sums of the kernel over the liquid that would lie behind a plane. Needs walls.glsl.

// By distance, from 0 to wallReach: the share of the kernel that is hidden, the size of its gradient, the lever of a
// pressure gradient along the normal, and the weight of a shear. sim/solvers/sph/setup.cpp fills it.
LOOKUP(vec4, wallProfile);

CONSTANT int profileIntervals = 256;

FUNC vec4 profileAt(real gap) {
    real at = saturate(gap / wallReach) * real(profileIntervals);
    int below = min(int(at), profileIntervals - 1);
    return mix(load(wallProfile, below), load(wallProfile, below + 1), at - real(below));
}

// How much of what one plane hides is also hidden by another, which hides the share `hidden` of the kernel. Exact for
// parallel and opposite planes and on the line where two meet (Sheppard's formula for a normal distribution).
PURE real overlap(real cosine, real hidden, bool otherIsNearer) {
    real lean = asin(min(abs(cosine), real(1))) * real(0.63661977236758134);
    return mix(hidden, cosine > real(0) && otherIsNearer ? real(1) : real(0), lean);
}

struct Shade {
    real open;             // the share of the kernel that lies in the room
    real share[maxPlanes]; // how much of each plane's effect the others leave; on entry, how wet each plane is
};

FUNC void shadeRoom(INOUT(Room) room, INOUT(Shade) shade) {
    real wetness[maxPlanes];
    real hidden[maxPlanes];
    for (int k = 0; k < room.count; ++k) {
        wetness[k] = shade.share[k];
        hidden[k] = profileAt(room.plane[k].w).x;
    }
    shade.open = real(1);
    for (int k = 0; k < room.count; ++k) {
        for (int other = 0; other < room.count; ++other) {
            if (other == k) {
                shade.open -= shade.share[k] * hidden[k];
            } else {
                real cosine = dot(vec3(room.plane[k]), vec3(room.plane[other]));
                shade.share[k] *= real(1) - wetness[other] * overlap(cosine, hidden[other], other < k);
            }
        }
    }
    shade.open = max(shade.open, real(0.1));
}
