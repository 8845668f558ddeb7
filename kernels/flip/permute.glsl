// Copies one of the particles' arrays into sorted order.

INPUT(int, order);
INPUT(vec4, values);
OUTPUT(vec4, sortedValues);

FUNC void run(int slot) {
    int source = load(order, slot);
    store(sortedValues, slot, load(values, source));
}
