// Notes where every 2^indexShift-th key starts, so that the index grows with the particles and not with the domain.
#include "common/key_search.glsl"

PARAM(int, slotCount);
PARAM(int, indexShift);
OUTPUT(int, keyIndex);

FUNC void run(int entry) {
    ivec2 slots = ivec2(0, slotCount);
    while (slots.x < slots.y) {
        slots = narrowSearch(entry << indexShift, slots);
    }
    store(keyIndex, entry, slots.x);
}
