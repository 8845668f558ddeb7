// For the radix sort: moves each tile's keys to where their digits start. A work group takes one key a lane at a time,
// and marks for each digit the lanes that hold it, so that equal digits keep their order.

PARAM(int, count);
PARAM(int, tileSize);
PARAM(int, shift); // at 0, every key is in its first place
INPUT(int, keys);
INPUT(int, order);
INPUT(int, digitStarts);
OUTPUT(int, nextKeys);
OUTPUT(int, nextOrder);

const int words = groupSize / 32;
shared int nextPlace[256];
shared uint holders[256 * words];

void run(int element) {
    int tile = element / groupSize;
    int lane = element % groupSize;
    for (int digit = lane; digit < 256; digit += groupSize) {
        nextPlace[digit] = load(digitStarts, digit * ((count - 1) / tileSize + 1) + tile);
    }
    for (int word = lane; word < 256 * words; word += groupSize) {
        holders[word] = 0u;
    }
    for (int first = tile * tileSize; first < min((tile + 1) * tileSize, count); first += groupSize) {
        int index = first + lane;
        int key = load(keys, min(index, count - 1));
        int digit = (key >> shift) & 255;
        uint bit = 1u << (lane % 32);
        synchronize();
        if (index < count) {
            atomicOr(holders[digit * words + lane / 32], bit);
        }
        synchronize();
        int rank = 0;
        int total = 0;
        for (int word = 0; word < words; ++word) {
            uint marks = holders[digit * words + word];
            rank += bitCount(word < lane / 32 ? marks : word == lane / 32 ? marks & (bit - 1u) : 0u);
            total += bitCount(marks);
        }
        int place = nextPlace[digit] + rank;
        synchronize();
        if (index < count) {
            store(nextKeys, place, key);
            store(nextOrder, place, shift == 0 ? index : load(order, index));
            if (rank == total - 1) {
                nextPlace[digit] = place + 1;
                for (int word = 0; word < words; ++word) {
                    holders[digit * words + word] = 0u;
                }
            }
        }
    }
}
