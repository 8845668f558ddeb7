// D3Q19 in moments, in units of a cell and a step. The equilibrium is He and Luo's (1997), whose steady flows are
// incompressible. Populations are less those of a fluid at rest.

// After the collision. The stress is the second moment's departure from equilibrium. It has no trace, since that
// relaxes at once, which damps sound.
struct Moments {
    real density; // over that at rest: three times the pressure
    vec3 velocity;
    vec3 shear;   // yz, zx and xy
    vec2 stretch; // xx and yy
};

// Sums of populations, times 1, c, c^2 and the products yz, zx and xy of their velocities c.
struct Sums {
    real density;
    vec3 momentum;
    vec3 squares;
    vec3 products;
};

// Three pairs of opposite populations, one for each axis: even + odd, and even - odd.
struct Family {
    vec3 even;
    vec3 odd;
};

// Pairs 0 to 2 run along an axis. Of the two axes that follow it, pairs 3 to 5 run along the sum, and 6 to 8 along the
// difference.
struct Populations {
    real resting;
    Family straight;
    Family rising;
    Family falling;
};

CONSTANT int pairCount = 9;
CONSTANT real soundSpeed = real(0.57735026918962576); // NOLINT(modernize-use-std-numbers): GLSL has none

PURE vec3 following(vec3 vector) {
    return vec3(vector.y, vector.z, vector.x);
}

PURE vec3 preceding(vec3 vector) {
    return vec3(vector.z, vector.x, vector.y);
}

PURE ivec3 headingOf(int pair) {
    return pair < 3 ? unit(pair) : unit((pair + 1) % 3) + (pair < 6 ? 1 : -1) * unit((pair + 2) % 3);
}

PURE Moments equilibriumOf(real density, vec3 velocity) {
    Moments moments;
    moments.density = density;
    moments.velocity = velocity;
    moments.shear = vec3(real(0));
    moments.stretch = vec2(real(0));
    return moments;
}

// The Hermite expansion, with third moments by the recursion of Malaspinas (2015). Without them a uniform flow of 0.1
// is unstable below a viscosity of several thousandths.
PURE Populations populationsOf(Moments moments) {
    vec3 u = moments.velocity;
    vec3 diagonal = u * u + vec3(moments.stretch, -moments.stretch.x - moments.stretch.y);
    real trace = diagonal.x + diagonal.y + diagonal.z;
    vec3 spread = real(0.25) * diagonal + real(1.0 / 12.0);
    vec3 halfShear = real(0.5) * moments.shear;
    // Quarters of the moments abb and baa, where a and b are the axes that follow each.
    vec3 first = following(u) * preceding(spread) + preceding(u) * halfShear;
    vec3 second = preceding(u) * following(spread) + following(u) * halfShear;
    vec3 plane = real(-0.125) * diagonal + (real(1.0 / 36.0) * moments.density + real(1.0 / 12.0) * trace);
    vec3 product = following(u) * preceding(u) + moments.shear;
    Populations all;
    all.resting = real(1.0 / 3.0) * moments.density - real(0.5) * trace;
    all.straight.even = real(0.25) * diagonal + (real(1.0 / 18.0) * moments.density - real(1.0 / 12.0) * trace);
    all.straight.odd = real(0.5) * u - real(2) * (preceding(first) + following(second));
    all.rising.even = plane + real(0.25) * product;
    all.rising.odd = first + second;
    all.falling.even = plane - real(0.25) * product;
    all.falling.odd = first - second;
    return all;
}

PURE vec2 pairIn(Family family, int axis) {
    real even = along(family.even, axis);
    return vec2(even + along(family.odd, axis), even - along(family.odd, axis));
}

// The population with a pair's heading, and the one against it.
PURE vec2 pairOf(Populations populations, int pair) {
    if (pair < 3) {
        return pairIn(populations.straight, pair);
    }
    return pair < 6 ? pairIn(populations.rising, pair - 3) : pairIn(populations.falling, pair - 6);
}

PURE Family familyOf(vec2 x, vec2 y, vec2 z) {
    Family family;
    family.even = vec3(x.x + x.y, y.x + y.y, z.x + z.y);
    family.odd = vec3(x.x - x.y, y.x - y.y, z.x - z.y);
    return family;
}

// Each family is from familyOf().
PURE Sums sumsOf(real resting, Family straight, Family rising, Family falling) {
    vec3 plane = rising.even + falling.even;
    vec3 moving = straight.even + plane;
    Sums sums;
    sums.density = resting + moving.x + moving.y + moving.z;
    sums.momentum = straight.odd + preceding(rising.odd + falling.odd) + following(rising.odd - falling.odd);
    sums.squares = straight.even + following(plane) + preceding(plane);
    sums.products = rising.even - falling.even;
    return sums;
}

// The regularised collision of Latt and Chopard (2006). It relaxes in `relaxation.x` steps, or in as many as
// Smagorinsky's (1963) viscosity takes if those are more: y + sqrt(y^2 + z |stress|), after Hou et al. (1996).
PURE Moments collided(Sums sums, vec3 relaxation) {
    vec3 u = sums.momentum;
    vec3 diagonal = sums.squares - u * u;
    vec2 stretch = vec2(diagonal) - real(1.0 / 3.0) * (diagonal.x + diagonal.y + diagonal.z);
    vec3 shear = sums.products - following(u) * preceding(u);
    real stress = sqrt(dot(shear, shear) + dot(stretch, stretch) + stretch.x * stretch.y);
    real steps = max(relaxation.x, relaxation.y + sqrt(relaxation.y * relaxation.y + relaxation.z * stress));
    real kept = real(1) - real(1) / steps;
    Moments moments = equilibriumOf(sums.density, u);
    moments.shear = kept * shear;
    moments.stretch = kept * stretch;
    return moments;
}
