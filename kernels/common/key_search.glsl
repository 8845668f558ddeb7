INPUT(int, sortedKeys);

// One step of a binary search: the first slot whose key is at least `key` is one of those from slots.x to slots.y. A
// finished search stays as it is, so several can share a loop and wait for memory together.
FUNC ivec2 narrowSearch(int key, ivec2 slots) {
    int middle = max(slots.x + ((slots.y - slots.x - 1) >> 1), 0);
    return load(sortedKeys, middle) < key ? ivec2(middle + 1, slots.y) : ivec2(slots.x, middle);
}
