// Copies one of the particles' arrays into sorted order.

INPUT(int, order);
INPUT(vec4, values);
OUTPUT(vec4, sortedValues);

FUNC void run(int slot) {
    store(sortedValues, slot, load(values, load(order, slot)));
}
