// Moves the particles, so that none crosses a wall, and gives each its key for the sort. The walls are where the step
// leaves them.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "common/periodic.glsl"
#include "common/segment.glsl"
#include "liquid/drains.glsl"

PARAM(real, dt);
PARAM(vec3, keepLow);
PARAM(vec3, keepHigh);
LOOKUP(vec4, lastBodyStates);
UPDATE(vec4, places);
UPDATE(vec4, motions); // w: the share of the step that passes before a new particle starts
OUTPUT(vec4, nextPlaces);
OUTPUT(int, keys);    // a cell, one past the last for what is beyond the domain, or two past for a vacant slot
OUTPUT(real, speeds); // endless, in effect, where the run has blown up

CONSTANT int mostBends = 5;

struct Flight {
    vec3 goal;
    vec3 velocity;
};

// Where a wall would take a point that moved with it.
FUNC vec3 carriedBy(int wall, vec3 point) {
    int body = bodyOf(wall);
    if (body < 0) {
        return point;
    }
    vec3 local =
        turnedBack(load(lastBodyStates, stateRows * body + 1), point - vec3(load(lastBodyStates, stateRows * body)));
    return vec3(pointFromShape(wall, vec4(local, real(0))));
}

// What a particle keeps clear of a wall that it strikes.
FUNC real margin() {
    return real(0.1) * pitch.x;
}

FUNC vec3 velocityOver(vec3 drift) {
    return drift / max(dt, real(1e-30));
}

// Lifts the goal to a margin over a plane, whose distance is from the goal. The wall moves by `drift`. One
// without slip takes as much speed along it as it takes across it, so a drop stays put and a glancing blow costs
// little.
FUNC void land(INOUT(Flight) flight, int wall, vec4 plane, vec3 drift) {
    vec3 normal = vec3(plane);
    vec3 slip = flight.velocity - velocityOver(drift);
    flight.goal += normal * max(margin() - plane.w, real(0));
    real blow = max(-dot(slip, normal), real(0));
    vec3 slide = slip - normal * dot(slip, normal);
    flight.velocity +=
        blow * normal - slide * (isNoSlip(wall) ? saturate(blow / max(length(slide), real(1e-20))) : real(0));
}

FUNC vec4 exactPlane(int wall, vec3 point) {
    return isMesh(wall)
               ? planeFromShape(wall, nearestOnMesh(wallShape(wall), towardShape(wall, point), real(2) * margin()))
               : planeOfWall(wall, point);
}

// Returns whether a solid stood in the way. A particle that is in one, or touches it, only steps out.
BULKY bool bendAround(int wall, vec3 start, INOUT(Flight) flight) {
    vec3 from = carriedBy(wall, start);
    vec4 plane = planeOfWall(wall, from);
    real way = distance(from, flight.goal);
    if (plane.w > way + real(0.5) * pitch.x) {
        return false;
    }
    bool isCrushed = plane.w < real(-0.5) * pitch.x;
    real hit = isCrushed ? real(0) : hitOnWall(wall, from, flight.goal, touching());
    if (hit == missed) {
        return false;
    }
    vec3 stop = mix(from, flight.goal, max(hit - margin() / max(way, touching()), real(0)));
    plane = isCrushed ? plane : exactPlane(wall, stop);
    if (hit == real(0)) {
        flight.velocity = velocityOver(from - start);
        flight.goal = from + vec3(plane) * (real(4) * touching() - min(plane.w, real(0)));
        return false;
    }
    land(flight, wall, vec4(vec3(plane), plane.w + dot(vec3(plane), flight.goal - stop)), from - start);
    return true;
}

FUNC void keepInDomain(INOUT(Flight) flight) {
    for (int face = 0; face < faceCount; ++face) {
        vec4 plane = nearestPlane(wallShape(face), flight.goal);
        if (plane.w < margin()) {
            land(flight, face, plane, vec3(real(0)));
        }
    }
}

// The straight way to the goal is tried against every solid until none bends it. Where that fails, in a wedge, the
// particle stays with a solid that blocks it, and one that moves comes first. It takes that solid's velocity, or
// gravity would add to its own without end.
FUNC void fly(vec3 start, INOUT(Flight) flight) {
    int blocker = 0;
    for (int bend = 0; bend < mostBends && blocker >= 0; ++bend) {
        keepInDomain(flight);
        blocker = -1;
        for (int wall = faceCount; wall < wallCount; ++wall) {
            if (bendAround(wall, start, flight) && (blocker < 0 || bodyOf(wall) >= 0)) {
                blocker = wall;
            }
        }
    }
    if (blocker >= 0) {
        flight.goal = carriedBy(blocker, start);
        flight.velocity = velocityOver(flight.goal - start);
    }
    keepInDomain(flight);
}

// A step is long enough to leap over a drain.
FUNC bool meetsDrain(vec3 start, vec3 goal) {
    bool meets = isDrained(goal);
    for (int drain = wallCount; drain < wallCount + drainCount; ++drain) {
        meets = meets || (planeOfWall(drain, start).w < distance(start, goal) &&
                          hitOnWall(drain, start, goal, touching()) < missed);
    }
    return meets;
}

FUNC void run(int slot) {
    isInner = false;
    vec4 place = load(places, slot);
    vec4 motion = load(motions, slot);
    vec3 start = wrapped(vec3(place));
    Flight flight;
    flight.velocity = vec3(motion);
    flight.goal = start + dt * (real(1) - motion.w) * flight.velocity;
    bool isSane = dot(flight.velocity, flight.velocity) < real(1e30);
    flight.goal = isSane ? flight.goal : start;
    bool isKept = place.w > real(0);
    if (isKept) {
        fly(start, flight);
        isKept = flight.goal == clamp(flight.goal, keepLow, keepHigh) && !meetsDrain(start, flight.goal);
    }
    ivec3 cell = cellHolding(wrapped(flight.goal));
    int cellCount = cells.x * cells.y * cells.z;
    int key = isBeyond(cell) ? cellCount : indexIn(cells, fitted(cell, cells));
    real speed = isSane ? length(flight.velocity) : real(1e30);
    store(places, slot, vec4(start, place.w));
    store(motions, slot, vec4(flight.velocity, real(0)));
    store(nextPlaces, slot, vec4(flight.goal, isKept ? place.w : real(0)));
    store(keys, slot, isKept ? key : cellCount + 1);
    store(speeds, slot, isKept ? speed : real(0));
}
