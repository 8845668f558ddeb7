// From the wet faces that a particle sees, to its velocity and its gradient. Away from them it falls freely.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "common/clock.glsl"
#include "common/frame.glsl"
#include "flip/affine.glsl"
#include "flip/faces.glsl"
#include "flip/view.glsl"

PARAM(real, kick); // seconds
PARAM(real, memory);
INPUT(vec4, gathered);
INPUT(vec4, velocities);
INPUT(vec4, places);
INPUT(vec4, motions);
OUTPUT(vec4, nextMotions);
OUTPUT(vec4, firstGradients);
OUTPUT(vec4, secondGradients);

// Where wet faces have less than this share of the weight, a particle is partly spray.
CONSTANT real leastWetShare = real(0.2);

// Of one component, from the wet faces alone.
struct Reading {
    vec2 speeds; // after the kick, and before it
    vec3 slope;
    vec3 lean; // from the point to where they are on average
    real grip;
};

FUNC Reading readFaces(vec3 point, int axis, INOUT(Room) room) {
    vec3 at = (point - faceOf(ivec3(0), axis)) / pitch;
    vec3 part = at - floor(at);
    vec4 sums = vec4(real(0)); // the two speeds, and the weights of the wet and the dry
    vec3 slope = vec3(real(0));
    vec3 slopeOfWeights = vec3(real(0));
    vec3 lean = vec3(real(0));
    UNROLLED
    for (int corner = 0; corner < 8; ++corner) {
        if (corner >= 4 && cells.y == 1) {
            continue;
        }
        ivec3 side = ivec3(corner & 1, corner >> 2, (corner >> 1) & 1);
        vec3 offset = (vec3(side) - part) * pitch;
        int index = nodeIndex(ivec3(floor(at)) + side);
        vec4 speeds = load(velocities, index);
        int kind = isInRoom(room, offset) ? kindOfFace(speeds, axis) : closedFace;
        vec3 tents = mix(real(1) - part, part, vec3(side));
        vec3 others = vec3(tents.y * tents.z, tents.x * tents.z, tents.x * tents.y);
        real weight = tents.x * others.x;
        sums.w += kind == dryFace ? weight : real(0);
        if (kind == wetFace) {
            real speed = along(vec3(speeds), axis);
            vec3 rise = vec3(2 * side - 1) * others;
            sums += weight * vec4(speed, along(vec3(load(gathered, index)), axis), real(1), real(0));
            slope += speed * rise;
            slopeOfWeights += rise;
            lean += weight * offset;
        }
    }
    real scale = real(1) / max(sums.z, real(1e-20));
    Reading reading;
    reading.speeds = scale * vec2(sums);
    reading.lean = scale * lean;
    reading.grip = saturate(sums.z / (leastWetShare * max(sums.z + sums.w, real(1e-20))));
    reading.slope = reading.grip * (slope - reading.speeds.x * slopeOfWeights) * cellSize() / (pitch * pitch);
    return reading;
}

// Where a wall hides faces, the speed toward it falls linearly from where the others are to the wall's own.
FUNC void meetWalls(vec3 point, INOUT(Room) room, Reading x, Reading y, Reading z, INOUT(vec3) after,
                    INOUT(vec3) before) {
    for (int k = 0; k < room.count; ++k) {
        vec3 normal = vec3(room.plane[k]);
        vec3 leans = max(vec3(dot(normal, x.lean), dot(normal, y.lean), dot(normal, z.lean)), real(0));
        vec3 yielding = normal * leans / (leans + max(room.plane[k].w, touching()));
        vec3 wall = planeVelocity(room, k, point);
        after -= yielding * dot(normal, after - wall);
        before -= yielding * dot(normal, before - wall);
    }
}

FUNC void follow(int slot, vec3 point, INOUT(Room) room, real isWithin) {
    Reading x = readFaces(point, 0, room);
    Reading y = readFaces(point, 1, room);
    Reading z = readFaces(point, 2, room);
    vec3 after = vec3(x.speeds.x, y.speeds.x, z.speeds.x);
    vec3 before = vec3(x.speeds.y, y.speeds.y, z.speeds.y);
    meetWalls(point, room, x, y, z, after, before);
    vec3 own = vec3(load(motions, slot));
    vec3 velocity = mix(own + kick * apparentGravity(point, own), after + memory * (own - before),
                        isWithin * vec3(x.grip, y.grip, z.grip));
    Gradient gradient;
    gradient.x = x.slope;
    gradient.y = y.slope;
    gradient.z = z.slope;
    gradient = withoutTrace(gradient);
    store(nextMotions, slot, vec4(velocity, real(0)));
    store(firstGradients, slot, isWithin * vec4(gradient.x, gradient.z.x));
    store(secondGradients, slot, isWithin * vec4(gradient.y, gradient.z.y));
}

BULKY void followNearWalls(int slot, vec3 point, real isWithin) {
    Room room;
    lookAround(point, 0, room);
    follow(slot, point, room, isWithin);
}

FUNC void run(int slot) {
    isInner = false;
    vec4 place = load(places, slot);
    vec3 point = wrapped(vec3(place));
    ivec3 cell = cellHolding(point);
    if (place.w == real(0)) {
        store(nextMotions, slot, vec4(real(0)));
        store(firstGradients, slot, vec4(real(0)));
        store(secondGradients, slot, vec4(real(0)));
    } else if (liesWithin(cell)) {
        isInner = true;
        Room room;
        clearRoom(room);
        follow(slot, point, room, real(1));
    } else {
        followNearWalls(slot, point, isBeyond(cell) ? real(0) : real(1));
    }
}
