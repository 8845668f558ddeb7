// Spreads some thousands of elements over many, one at random in each equal share of them.

PARAM(int, count);
PARAM(int, stride); // at least 1
OUTPUT(float, samples);

FUNC int sampledBy(int element) {
    return min(element * stride + int(fract(real(element) * real(0.618034)) * real(stride)), count - 1);
}
