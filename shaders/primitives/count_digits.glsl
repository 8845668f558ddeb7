// For the radix sort: how often each 8-bit digit occurs in each tile of keys. A work group takes a tile.

PARAM(int, count);
PARAM(int, tileSize);
PARAM(int, shift);
INPUT(int, keys);
OUTPUT(int, digitCounts); // by digit, then by tile

shared int seen[256];

void run(int element) {
    int tile = element / groupSize;
    int lane = element % groupSize;
    for (int digit = lane; digit < 256; digit += groupSize) {
        seen[digit] = 0;
    }
    synchronize();
    for (int index = tile * tileSize + lane; index < min((tile + 1) * tileSize, count); index += groupSize) {
        atomicAdd(seen[(load(keys, index) >> shift) & 255], 1);
    }
    synchronize();
    for (int digit = lane; digit < 256; digit += groupSize) {
        store(digitCounts, digit * ((count - 1) / tileSize + 1) + tile, seen[digit]);
    }
}
