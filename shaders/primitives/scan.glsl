// Exclusive sums, from those of the blocks of 16 values.

INPUT(int, values);
INPUT(int, offsets);
OUTPUT(int, sums);

void run(int element) {
    int sum = element < 16 ? 0 : load(offsets, element >> 4);
    for (int index = element & ~15; index < element; ++index) {
        sum += load(values, index);
    }
    store(sums, element, sum);
}
