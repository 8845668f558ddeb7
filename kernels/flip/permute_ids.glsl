// Copies the particles' ids into sorted order.

INPUT(int, order);
INPUT(int, values);
OUTPUT(int, sortedValues);

FUNC void run(int slot) {
    store(sortedValues, slot, load(values, load(order, slot)));
}
