// One pass of a stable merge sort that only gathers: each place of the result searches for the key that belongs there.

PARAM(int, count);
PARAM(int, width); // of the sorted runs; at 1, every key is in its first place
INPUT(int, keys);
INPUT(int, order);
OUTPUT(int, nextKeys);
OUTPUT(int, nextOrder);

void run(int place) {
    int left = place & ~(2 * width - 1);
    int right = min(left + width, count);
    int end = min(right + width, count);
    // The left run gives the keys [left, low) to the places before this one, and the right run the rest.
    int low = max(left, place - (end - right));
    int high = min(place, right);
    while (low < high) {
        int middle = (low + high) >> 1;
        if (load(keys, middle) <= load(keys, right + place - middle - 1)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    int other = right + place - low;
    int source = low < right && (other >= end || load(keys, low) <= load(keys, other)) ? low : other;
    store(nextKeys, place, load(keys, source));
    store(nextOrder, place, width == 1 ? source : load(order, source));
}
