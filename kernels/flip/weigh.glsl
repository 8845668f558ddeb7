// The liquid's load on the bodies. Each has some lanes, which share the cells around it.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"
#include "common/clock.glsl"
#include "common/frame.glsl"
#include "bodies/table.glsl"
#include "grid/pressures.glsl"
#include "flip/shares.glsl"
#include "flip/friction.glsl"

PARAM(int, lanesPerBody);
PARAM(real, restDensity);
PARAM(real, viscosity);
OUTPUT(vec4, forces);
OUTPUT(vec4, moments);

// The pressure acts on what the solid closes of the cell's faces, which together is the surface that cuts it.
FUNC vec3 closedArea(ivec3 cell, int wall) {
    vec3 area = vec3(real(0));
    bool isFluid = false;
    for (int face = 0; face < 6; ++face) {
        int axis = face / 2;
        ivec3 node = cell + (face & 1) * unit(axis);
        int cut = cutAt(node);
        isFluid = isFluid || isFree(node, axis, cut);
        area += wallOf(cut) == wall ? real(2 * (face & 1) - 1) * closureOf(cut, axis) * vec3(unit(axis)) / pitch
                                    : vec3(real(0));
    }
    return isFluid ? area : vec3(real(0));
}

FUNC vec3 shearOn(ivec3 node) {
    vec3 shear = vec3(real(0));
    for (int axis = 0; axis < 3; ++axis) {
        for (int direction = 0; direction < 6 && isFree(node, axis, cutAt(node)) && isWet(node, axis); ++direction) {
            shear -= viscosity * pullFrom(node, axis, direction).y * vec3(unit(axis));
        }
    }
    return shear;
}

FUNC void run(int element) {
    isInner = false;
    int body = element / lanesPerBody;
    int wall = bodyWall(body);
    vec3 reach = bodyRadius(body) + real(2) * pitch;
    ivec3 first = max(cellHolding(bodyCenter(body) - reach), ivec3(0));
    ivec3 size = max(min(cellHolding(bodyCenter(body) + reach) + 1, cells) - first, ivec3(0));
    vec3 force = vec3(real(0));
    vec3 moment = vec3(real(0));
    for (int index = element % lanesPerBody; index < size.x * size.y * size.z; index += lanesPerBody) {
        ivec3 cell = first + placeIn(size, index);
        if (cutAt(cell) != 0 && isLiquidIn(cell)) {
            // Its weight carries the pressure from the cell's centre to the wall.
            vec4 plane = planeOfWall(wall, centerOf(cell));
            vec3 way = -min(plane.w, pitch.x) * vec3(plane);
            vec3 foot = centerOf(cell) + way;
            real pressure = pressureAt(cell) + dot(restingPart(apparentGravity(foot, vec3(real(0)))), way);
            vec3 part =
                pressure * closedArea(cell, wall) + (wallOf(cutAt(cell)) == wall ? shearOn(cell) : vec3(real(0)));
            force += part;
            moment += cross(foot - bodyCenter(body), part);
        }
    }
    real cellMass = restDensity * pitch.x * pitch.y * pitch.z;
    store(forces, element, vec4(cellMass * force, real(0)));
    store(moments, element, vec4(cellMass * moment, real(0)));
}
