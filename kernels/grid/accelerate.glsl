// One stage of the momentum equation: the velocity at the step's start, advanced by the rates of the stage before.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "grid/links.glsl"
#include "grid/pressures.glsl"

PARAM(real, dt);
PARAM(real, viscosity);
PARAM(real, upwinding);
PARAM(real, withheld); // 1 in the last stage, which leaves the whole pressure to the projection
PARAM(vec3, drive);
PARAM(vec3, gravity);
PARAM(vec2, heaviness);  // the excess density of smoke and of a kelvin, as a share
PARAM(real, lead);       // how far the scalars' last change is continued, to reach the middle of the step
PARAM(ivec3, lowStarts); // in faceValues, or -1 for a face at rest
PARAM(ivec3, highStarts);
LOOKUP(vec4, faceValues);
INPUT(vec4, starts);
INPUT(vec4, stages);
INPUT(ivec4, links);
INPUT(vec4, scalars);
INPUT(vec4, lastScalars);
OUTPUT(vec4, results);

// The velocity of a face of the domain, beside a node.
FUNC vec3 givenAt(ivec3 node, int axis, int side) {
    int start = countAlong(side == 0 ? lowStarts : highStarts, axis);
    ivec3 across = 1 - unit(axis);
    return start < 0 ? vec3(real(0)) : vec3(load(faceValues, start + indexIn(max(nodes * across, 1), node * across)));
}

// What a component has to one side.
struct Flank {
    real near;
    real far;
    real ghost;     // for viscosity: continued linearly through a wall (Gibou et al. 2002)
    real entering;  // what fluid brings that comes through a wall or an open face
    real stiffness; // the part of the ghost's pull that is too strong to take explicitly
    bool ends;
};

PURE Flank clearFlank(real near, real far) {
    Flank flank;
    flank.near = near;
    flank.far = far;
    flank.ghost = near;
    flank.entering = near;
    flank.stiffness = real(0);
    flank.ends = false;
    return flank;
}

// Fluid that is drawn in by an open face was at rest, which by Bernoulli costs half of its momentum's flux.
PURE Flank flankOf(real own, real near, real far, int link, real wall) {
    if (link == clearLink || link == shortLink) {
        return clearFlank(near, link == clearLink ? far : real(2) * near - own);
    }
    real way = wayOf(link);
    real fall = link > linkSteps ? real(0) : wall - own;
    real gentle = fall / max(way, real(0.5));
    Flank flank = clearFlank(own + gentle, own + real(2) * gentle);
    flank.ghost = own + fall / way;
    flank.entering = link == openLink ? real(0.5) * own : own + real(0.5) * gentle;
    flank.stiffness = max(real(1) / way - real(2), real(0));
    flank.ends = true;
    return flank;
}

FUNC int codesOf(ivec3 node, int component) {
    return cutAt(node) != 0 ? countAlong(ivec3(load(links, indexIn(nodes, node))), component) : 0;
}

FUNC int borderLink(ivec3 node, int component, int axis, int side) {
    int kind = countAlong(side == 0 ? lowKinds : highKinds, axis);
    int at = countAlong(node, axis);
    int beyond = side == 0 ? at : countAlong(cells, axis) - at - (component == axis ? 0 : 1);
    if (kind == periodicKind || beyond > 1) {
        return clearLink;
    }
    if (beyond == 1) {
        return shortLink;
    }
    int alongside = kind == noSlipKind ? linkSteps / 2 : slipLink;
    return component == axis ? openLink : alongside;
}

FUNC Flank flankAt(ivec3 node, int component, int axis, int side, vec3 line) {
    int border = borderLink(node, component, axis, side);
    int solid = linkOf(codesOf(node, component), axis, side);
    if (solid == clearLink || (border != clearLink && border != shortLink)) {
        return flankOf(line.x, line.y, line.z, border, along(givenAt(node, axis, side), component));
    }
    vec3 foot = faceOf(node, component) + real(2 * side - 1) * wayOf(solid) * pitch * vec3(unit(axis));
    return flankOf(line.x, line.y, line.z, solid, along(wallVelocity(wallOf(cutAt(node)), foot), component));
}

// What leaves by one side, beyond the fluid's own velocity. The value there is a central interpolation of fourth order,
// with a share of the dissipation that would make it third-order upwind.
FUNC real outflow(real speed, real own, Flank toward, Flank away) {
    if (toward.ends) {
        return min(speed, real(0)) * (toward.entering - own);
    }
    real central = real(7) * toward.near - real(5) * own - away.near - toward.far;
    real ripple = toward.far - away.near - real(3) * (toward.near - own);
    return (speed * central + upwinding * abs(speed) * ripple) * (real(1) / real(12));
}

// The acceleration, and its stiff rate.
FUNC vec2 rateBetween(real own, Flank low, Flank high, vec2 speeds, real perPitch) {
    real friction = viscosity * perPitch * perPitch;
    return vec2(friction * (low.ghost - own + (high.ghost - own)) -
                    perPitch * (outflow(-speeds.x, own, low, high) + outflow(speeds.y, own, high, low)),
                friction * (low.stiffness + high.stiffness));
}

LOCAL(ivec3, place); // the node that is being advanced

FUNC vec3 stageAt(ivec3 offset) {
    return vec3(load(stages, isInner ? indexIn(nodes, place) + indexIn(nodes, offset) : nodeIndex(place + offset)));
}

FUNC vec2 rateOf(int component, int axis) {
    ivec3 heading = unit(axis);
    real own = along(stageAt(ivec3(0)), component);
    vec3 before = vec3(own, along(stageAt(-heading), component), along(stageAt(-2 * heading), component));
    vec3 after = vec3(own, along(stageAt(heading), component), along(stageAt(2 * heading), component));
    vec2 speeds = real(0.5) * vec2(along(stageAt(ivec3(0)) + stageAt(-unit(component)), axis),
                                   along(stageAt(heading) + stageAt(heading - unit(component)), axis));
    real perPitch = real(1) / along(pitch, axis);
    if (isInner) {
        return rateBetween(own, clearFlank(before.y, before.z), clearFlank(after.y, after.z), speeds, perPitch);
    }
    return rateBetween(own, flankAt(place, component, axis, 0, before), flankAt(place, component, axis, 1, after),
                       speeds, perPitch);
}

// After Boussinesq.
FUNC real excessDensity(ivec3 cell) {
    int index = indexIn(nodes, fitted(cell, cells));
    vec2 now = vec2(load(scalars, index));
    return dot(heaviness, now + lead * (now - vec2(load(lastScalars, index))));
}

FUNC real advanced(int component, real start) {
    vec2 rate = rateOf(component, 0) + rateOf(component, 2);
    if (cells.y > 1) {
        rate += rateOf(component, 1);
    }
    rate.x += along(drive, component) + rate.y * along(stageAt(ivec3(0)), component);
    if (heaviness != vec2(real(0)) && along(gravity, component) != real(0)) {
        rate.x +=
            real(0.5) * along(gravity, component) * (excessDensity(place) + excessDensity(place - unit(component)));
    }
    real push = dt * pressureSlope(place, component);
    return (start + dt * rate.x - push) / (real(1) + dt * rate.y) + withheld * push;
}

FUNC real resultOf(int component, real start) {
    if (!hasFace(place, component)) {
        return real(0);
    }
    if (borderOf(place, component) < openKind) {
        return along(givenAt(place, component, countAlong(place, component) == 0 ? 0 : 1), component);
    }
    return codesOf(place, component) == pinnedFlag ? wallSpeedAt(place, component, cutAt(place))
                                                   : advanced(component, start);
}

FUNC vec4 resultsFrom(vec4 start) {
    return vec4(resultOf(0, start.x), resultOf(1, start.y), resultOf(2, start.z), real(0));
}

FUNC void run(int element) {
    place = nodeAt(element);
    if (liesWithin(place)) {
        isInner = true;
        store(results, element, resultsFrom(load(starts, element)));
    } else {
        store(results, element, resultsFrom(load(starts, element)));
    }
}
