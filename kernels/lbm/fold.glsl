// Reduces tally.glsl's results to few enough for the host. An element takes every `stride`th term of a layer.

PARAM(int, termsPerLayer);
PARAM(int, stride);
INPUT(vec4, totals);
INPUT(vec4, peaks);
OUTPUT(vec4, foldedTotals);
OUTPUT(vec4, foldedPeaks);

FUNC void run(int element) {
    vec4 total = vec4(real(0));
    vec4 peak = vec4(real(0));
    int first = element / stride * termsPerLayer;
    for (int term = first + element % stride; term < first + termsPerLayer; term += stride) {
        total += load(totals, term);
        peak = max(peak, load(peaks, term));
    }
    store(foldedTotals, element, total);
    store(foldedPeaks, element, peak);
}
