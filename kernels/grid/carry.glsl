// One Euler stage of smoke and temperature, which makes no new extreme.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "grid/between.glsl"

PARAM(real, dt);
PARAM(real, kept); // the share of the result that is the step's start
PARAM(real, diffusivity);
PARAM(ivec3, lowHeld); // 1 where a face of the domain has a temperature
PARAM(ivec3, highHeld);
PARAM(vec3, lowTemperatures);
PARAM(vec3, highTemperatures);
INPUT(vec4, starts);
INPUT(vec4, stages);
OUTPUT(vec4, results);

// Koren's (1993) limit on the third-order slope.
PURE vec2 limited(vec2 upstream, vec2 downstream) {
    vec2 least = real(2) * min(abs(upstream), abs(downstream));
    return real(0.5) * (sign(upstream) + sign(downstream)) *
           min(least, abs(upstream + real(2) * downstream) * (real(1) / real(3)));
}

FUNC vec2 stageIn(ivec3 cell) {
    return vec2(load(stages, indexIn(nodes, fitted(cell, cells))));
}

// The change in a cell from one of its faces. Beyond the domain the fluid is clean, and as warm as the face.
FUNC vec2 rateThrough(ivec3 cell, vec2 own, int axis, int side) {
    ivec3 heading = (2 * side - 1) * unit(axis);
    ivec3 node = cell + side * unit(axis);
    real open = (real(1) - closureOf(cutAt(node), axis)) / along(pitch, axis);
    real leaving = real(2 * side - 1) * speedAt(node, axis);
    real conductance = diffusivity / along(pitch, axis);
    if (borderOf(node, axis) != periodicKind) {
        vec2 rise = vec2(real(0), along(side == 0 ? lowTemperatures : highTemperatures, axis)) - own;
        real held = real(countAlong(side == 0 ? lowHeld : highHeld, axis));
        return open * rise * (max(-leaving, real(0)) + vec2(real(0), real(2) * held * conductance));
    }
    vec2 rise = stageIn(cell + heading) - own;
    if (rise == vec2(real(0))) {
        return rise;
    }
    ivec3 upstream = leaving > real(0) ? -heading : heading;
    bool isHidden = closureOf(cutAt(node + upstream), axis) == real(1);
    vec2 farRise = stageIn(leaving > real(0) ? cell - heading : cell + 2 * heading) - own;
    vec2 onFace = leaving > real(0) ? real(0.5) * limited(isHidden ? vec2(real(0)) : -farRise, rise)
                                    : rise + real(0.5) * limited(isHidden ? vec2(real(0)) : rise - farRise, -rise);
    return open * (vec2(real(0), conductance * rise.y) - leaving * onFace);
}

FUNC vec2 rateIn(ivec3 cell, vec2 own) {
    vec2 rate = rateThrough(cell, own, 0, 0) + rateThrough(cell, own, 0, 1) + rateThrough(cell, own, 2, 0) +
                rateThrough(cell, own, 2, 1);
    return cells.y > 1 ? rate + rateThrough(cell, own, 1, 0) + rateThrough(cell, own, 1, 1) : rate;
}

FUNC void run(int element) {
    ivec3 cell = nodeAt(element);
    vec2 own = vec2(load(stages, element));
    vec2 rate = vec2(real(0));
    if (liesWithin(cell)) {
        isInner = true;
        rate = rateIn(cell, own);
    } else if (all(lessThan(cell, cells))) {
        rate = rateIn(cell, own);
    }
    store(results, element, vec4(mix(own + dt * rate, vec2(load(starts, element)), kept), real(0), real(0)));
}
