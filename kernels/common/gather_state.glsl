// Copies places and motions into sorted order.

INPUT(int, order);
INPUT(vec4, places);
INPUT(vec4, motions);
OUTPUT(vec4, sortedPlaces);
OUTPUT(vec4, sortedMotions);

FUNC void run(int slot) {
    int source = load(order, slot);
    store(sortedPlaces, slot, load(places, source));
    store(sortedMotions, slot, load(motions, source));
}
