// Counts one bit of the marks in each run of some slots. An element is a bit times runCount, plus a run.
#include "sph/marks.glsl"

PARAM(ivec2, slots); // the first, and the end
PARAM(int, runCount);
INPUT(int, marks);
OUTPUT(int, counts);

FUNC void run(int element) {
    int first = slots.x + element % runCount * slotsPerRun;
    int count = 0;
    for (int slot = first; slot < min(first + slotsPerRun, slots.y); ++slot) {
        count += (load(marks, slot) >> (element / runCount)) & 1;
    }
    store(counts, element, count);
}
