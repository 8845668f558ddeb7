// Puts particles from a neighbour into vacant slots.
#include "common/columns.glsl"
#include "common/periodic.glsl"
#include "sph/marks.glsl"

PARAM(int, shift); // from a slot to its particle among the rows
INPUT(vec4, rows);
OUTPUT(vec4, places);
OUTPUT(vec4, motions);
OUTPUT(vec4, rates);
OUTPUT(vec4, carries);
OUTPUT(int, ids);
OUTPUT(int, keys);

FUNC void run(int slot) {
    int first = rowsPerParticle * (slot + shift);
    ivec4 halves = ivec4(load(rows, first + 4));
    store(places, slot, load(rows, first));
    store(motions, slot, load(rows, first + 1));
    store(rates, slot, load(rows, first + 2));
    store(carries, slot, load(rows, first + 3));
    store(ids, slot, (halves.x << 16) | halves.y);
    store(keys, slot, keyOf(cellOf(wrapped(vec3(load(rows, first))))));
}
