// Copies the rest of a sphere's state into sorted order.

INPUT(int, order);
INPUT(vec4, spins);
INPUT(int, ids);
OUTPUT(vec4, sortedSpins);
OUTPUT(int, sortedIds);

FUNC void run(int slot) {
    int source = load(order, slot);
    store(sortedSpins, slot, load(spins, source));
    store(sortedIds, slot, load(ids, source));
}
