// Copies the particles' ids into sorted order.

INPUT(int, order);
INPUT(int, values);
OUTPUT(int, sortedValues);

FUNC void run(int slot) {
    int source = load(order, slot);
    store(sortedValues, slot, load(values, source));
}
