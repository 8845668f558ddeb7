// Copies the rest of a particle's state into sorted order. It is a kernel of its own because GL promises 8 buffers.

INPUT(int, order);
INPUT(vec4, rates);
INPUT(vec4, carries);
INPUT(int, ids);
OUTPUT(vec4, sortedRates);
OUTPUT(vec4, sortedCarries);
OUTPUT(int, sortedIds);

FUNC void run(int slot) {
    int source = load(order, slot);
    store(sortedRates, slot, load(rates, source));
    store(sortedCarries, slot, load(carries, source));
    store(sortedIds, slot, load(ids, source));
}
