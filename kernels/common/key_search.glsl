INPUT(int, sortedKeys);

// The first slot in [low, high) whose key is at least `key`, or `high`.
FUNC int searchKeys(int key, int low, int high) {
    while (low < high) {
        int middle = low + ((high - low) >> 1);
        if (load(sortedKeys, middle) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
