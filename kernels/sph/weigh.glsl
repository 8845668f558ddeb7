// The liquid's load on each body over the last step, in parts. An element is a body times lanesPerBody, plus a lane.
#include "sph/wall_terms.glsl"
#include "bodies/table.glsl"
#include "sph/slab.glsl"

PARAM(int, lanesPerBody);
PARAM(real, restDensity);
INPUT(vec4, startMotions);
INPUT(vec4, endMotions);
INPUT(vec4, rates);
LOOKUP(vec4, lastRates);
OUTPUT(vec4, forces);  // w: the mass that the body stands for in its neighbours' sums
OUTPUT(vec4, moments); // about its centre; w: that mass's second moment

CONSTANT int lanesPerColumn = 32;

// One wall's own terms in a particle's acceleration. Other walls cut off liquid that would have pressed on this one
// beside them, so the terms are divided by the share that those leave open.
FUNC vec3 shareOfWall(int wall, vec3 position, vec4 motion, vec3 felt, real dt, INOUT(Room) room) {
    Wetness wetness;
    findWetness(position, room, wetness);
    Share own = uniformShare(real(0));
    bool hasOtherSolids = false;
    for (int k = 0; k < room.count; ++k) {
        hasOtherSolids = hasOtherSolids || (room.wall[k] >= faceCount && room.wall[k] != wall);
    }
    Share solids = own;
    for (int pass = 0; pass < (hasOtherSolids ? 2 : 1); ++pass) {
        soleSolid = pass == 0 ? wall + 1 : 0;
        solids = shadeOfSolids(position, room, wetness, 0, 1);
        own = pass == 0 ? solids : own;
    }
    real pressure = real(2) * soundSpeed * soundSpeed * max(motion.w, real(0)) * (real(1) + motion.w);
    vec3 acceleration =
        (own.lever + pressure * own.slope - own.value * felt) / (openShare(room, wetness, solids).value - own.value);
    for (int k = 0; k < room.count; ++k) {
        if (room.wall[k] == wall && dt > real(0)) {
            acceleration += (draggedBy(room, k, wetness.of[k], position, vec3(motion), dt) - vec3(motion)) / dt;
        }
    }
    return acceleration;
}

// Where a wall is alone, it did all that gravity and the pairs did not, which conserves momentum while the step is
// steady.
FUNC vec3 accelerationByWall(int wall, int slot) {
    ivec4 state = load(clockState, 0);
    real dt = real(lastStepTicks(state)) * secondsPerTick;
    vec3 position = vec3(load(places, slot));
    vec4 start = load(startMotions, slot);
    vec4 end = load(endMotions, slot);
    vec3 pull = apparentGravity(position, vec3(start));
    gravity = restingPart(pull);
    vec3 felt = (dt > real(0) ? vec3(end - start) / dt : vec3(real(0))) - pull;
    Room room;
    findRoom(position, 0, room);
    bool alone = dt > real(0);
    for (int k = 0; k < room.count; ++k) {
        alone = alone && room.wall[k] == wall;
    }
    if (!alone) {
        return shareOfWall(wall, position, mix(start, end, lookAhead), felt, dt, room);
    }
    vec3 rate = vec3(load(rates, slot));
    return felt - rate - (state.z > 1 ? lookAhead : real(0)) * (rate - vec3(load(lastRates, slot)));
}

FUNC void run(int element) {
    int body = element / lanesPerBody;
    int lane = element % lanesPerBody;
    vec3 center = bodyCenter(body);
    real radius = bodyRadius(body) + wallReach;
    vec4 force = vec4(real(0));
    vec4 moment = vec4(real(0));
    ivec4 block = columnsNear(center, center, radius);
    for (int column = lane / lanesPerColumn; column < block.w; column += lanesPerBody / lanesPerColumn) {
        ivec2 slots = runInBlock(center, center, radius, block, column);
        for (int slot = slots.x + lane % lanesPerColumn; slot < slots.y; slot += lanesPerColumn) {
            vec4 place = load(places, slot);
            real gap = planeOfWall(bodyWall(body), vec3(place)).w;
            if (gap < wallReach && isOwn(place)) {
                vec3 arm = vec3(place) - center;
                vec4 part = restDensity * place.w * vec4(-accelerationByWall(bodyWall(body), slot), profileAt(gap).x);
                force += part;
                moment += vec4(cross(arm, vec3(part)), part.w * dot(arm, arm));
            }
        }
    }
    store(forces, element, force);
    store(moments, element, moment);
}
