// Notes where every 2^indexShift-th key starts, so that the index grows with the particles and not with the domain.
#include "common/key_search.glsl"

PARAM(int, slotCount);
PARAM(int, indexShift);
OUTPUT(int, keyIndex);

FUNC void run(int entry) {
    store(keyIndex, entry, searchKeys(entry << indexShift, 0, slotCount));
}
