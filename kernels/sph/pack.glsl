// Lines up the particles for the lower neighbour, and then those for the higher. An element is a row of one.
// The groups are those that count_marks.glsl counts, and their slots are in the line.
#include "common/scanned.glsl"
#include "sph/marks.glsl"

PARAM(int, fromSlot);
PARAM(int, runCount);
LOOKUP(int, marks);
INPUT(vec4, places);
INPUT(vec4, motions);
INPUT(vec4, rates);
INPUT(vec4, carries);
INPUT(int, ids);
OUTPUT(vec4, rows);

FUNC int slotOf(int particle) {
    int found = groupHolding(particle, 2 * runCount);
    int slot = fromSlot + found % runCount * slotsPerRun - 1;
    for (int passed = load(firstSlots, found); passed <= particle;
         passed += (load(marks, slot) >> (found / runCount)) & 1) {
        ++slot;
    }
    return slot;
}

FUNC vec4 rowOf(int slot, int row) {
    if (row < 2) {
        return row == 0 ? load(places, slot) : load(motions, slot);
    }
    if (row < 4) {
        return row == 2 ? load(rates, slot) : load(carries, slot);
    }
    return vec4(ivec4(load(ids, slot) >> 16, load(ids, slot) & 65535, 0, 0));
}

FUNC void run(int element) {
    int particle = element / rowsPerParticle;
    bool isUsed = particle < load(firstSlots, 2 * runCount);
    store(rows, element, isUsed ? rowOf(slotOf(particle), element % rowsPerParticle) : vec4(real(0)));
}
