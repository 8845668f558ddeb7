// An emitter is a wall on the faces whose two cells its section parts. It pushes into the cell ahead, and takes nothing
// from the one behind. Needs nodes.glsl and clock.glsl.
#include "liquid/nozzles.glsl"

// How far emitters close a face, and the speed that they give over all of it.
FUNC vec2 gateAt(ivec3 node, int axis) {
    vec2 gate = vec2(real(0));
    for (int emitter = 0; emitter < emitterCount; ++emitter) {
        vec3 lower = nozzlePoint(emitter, centerOf(node - unit(axis)));
        vec3 upper = nozzlePoint(emitter, centerOf(node));
        if (isRunning(emitter) && (lower.z > touching()) != (upper.z > touching())) {
            vec2 at = vec2(mix(lower, upper, saturate(lower.z / (lower.z - upper.z))));
            for (int part = 0; part < 4; ++part) {
                vec2 aside = vec2(ivec2(part & 1, part >> 1)) - real(0.5);
                if (hasStream(emitter, ivec2(floor(at + aside * vec2(real(1), real(cells.y > 1 ? 1 : 0)))))) {
                    gate += real(0.25) * vec2(real(1), along(vec3(nozzleRow(emitter, 3)), axis));
                }
            }
        }
    }
    return vec2(min(gate.x, real(1)), gate.y);
}

// The share of a face that the pressure drives liquid through.
FUNC real opennessOf(ivec3 node, int axis) {
    int cut = cutAt(node);
    return isFree(node, axis, cut) ? (real(1) - closureOf(cut, axis)) * (real(1) - gateAt(node, axis).x) : real(0);
}
