// Sums runs of loads, in a fixed order.

PARAM(int, runLength);
INPUT(vec4, forces);
INPUT(vec4, moments);
OUTPUT(vec4, forceSums);
OUTPUT(vec4, momentSums);

FUNC void run(int element) {
    vec4 force = vec4(real(0));
    vec4 moment = vec4(real(0));
    for (int index = element * runLength; index < (element + 1) * runLength; ++index) {
        force += load(forces, index);
        moment += load(moments, index);
    }
    store(forceSums, element, force);
    store(momentSums, element, moment);
}
