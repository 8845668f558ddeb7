// How many cells a second the fluid crosses, summed over the axes, which limits the step. An element is a quad.
#include "pressure/quads.glsl"
#include "grid/nodes.glsl"

INPUT(vec4, velocities);
OUTPUT(real, terms); // endless, in effect, where the run has blown up

FUNC real paceAt(ivec3 node) {
    real pace = dot(abs(vec3(load(velocities, nodeIndex(node)))), real(1) / pitch);
    return pace < real(1e30) ? pace : real(1e30);
}

FUNC void run(int element) {
    ivec3 first = firstCellIn(element);
    store(terms, element,
          max(max(paceAt(first), paceAt(first + unit(0))),
              max(paceAt(first + 2 * unit(0)), paceAt(first + 3 * unit(0)))));
}
