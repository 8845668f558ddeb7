// Carries tracers by the midpoint rule. An element is a tracer.
#include "lbm/lattice.glsl"
#include "common/solids.glsl"
#include "common/segment.glsl"
#include "lbm/read.glsl"
#include "lbm/ghosts.glsl"
#include "lbm/masks.glsl"

PARAM(real, dt);
PARAM(vec3, halfSize); // of the domain
PARAM(vec3, lowExits); // 1 for a face that fluid can leave through
PARAM(vec3, highExits);
PARAM(int, returnHome); // rather than through the opposite face, on leaving
INPUT(fvec4, homes);
INPUT(fvec4, tracers); // the place, and the speed
OUTPUT(fvec4, moved);  // with a negative speed if another rank moves it

FUNC vec3 velocityAt(vec3 point) {
    vec3 at = clamp(point / pitch + real(0.5) * (doubledMiddle() - real(1)), vec3(real(-1)), vec3(cells) - real(0.01));
    vec3 velocity = vec3(real(0));
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 cell = ivec3(floor(at)) + cornerOf(corner);
        velocity += cornerWeight(at, cell) * vec3(flowOf(momentsAt(cell)));
    }
    return velocity * vec3(offsetOf(0) + offsetOf(1) + offsetOf(2));
}

// Takes from a move what would cross a solid, and lifts the tracer off it.
FUNC vec3 slidAlongSolids(vec3 point, vec3 move) {
    bool isNear = isInBand(indexIn(cells, clamp(cellHolding(point), ivec3(0), cells - 1)));
    for (int wall = faceCount; wall < wallCount && isNear; ++wall) {
        vec4 plane = planeOfWall(wall, point);
        if (plane.w < wallReach) {
            move += vec3(plane) * max(real(0.1) * pitch.x - plane.w - dot(move, vec3(plane)), real(0));
            move *= real(plane.w > touching() && hitOnWall(wall, point, point + move, touching()) < missed ? 0 : 1);
        }
    }
    return move;
}

FUNC void run(int element) {
    isInner = false;
    vec3 point = vec3(load(tracers, element));
    bool isOwn = isOwnPoint(point);
    vec3 velocity = velocityAt(point + real(0.5) * dt * velocityAt(point));
    point += slidAlongSolids(point, dt * velocity);
    vec3 side = vec3(greaterThan(point, halfSize)) - vec3(lessThan(point, -halfSize));
    vec3 wrapped = side * vec3(equal(lowKinds, ivec3(periodicKind)));
    vec3 through = max(side, real(0)) * highExits + min(side, real(0)) * lowExits;
    point -= real(2) * halfSize * wrapped;
    if (through != vec3(real(0))) {
        vec3 home = vec3(load(homes, element));
        point = returnHome != 0 ? home : mix(home, point - real(2) * halfSize * through, abs(through));
    }
    store(moved, element, fvec4(vec4(clamp(point, -halfSize, halfSize), isOwn ? length(velocity) : real(-1))));
}
