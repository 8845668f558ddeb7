// The totals and peaks of some cells, in the lattice's units. Neighbouring elements take neighbouring cells. Each
// of the rank's own layers has the same terms, so that no sum depends on the number of ranks.
#include "lbm/lattice.glsl"
#include "lbm/read.glsl"
#include "lbm/masks.glsl"

PARAM(int, termsPerLayer);
OUTPUT(vec4, totals); // of the fluid: its cells, their density and their squared speed
OUTPUT(vec4, peaks);  // the fluid's squared speed; the moments' squared size; 1 + the turn of a cell that is spoilt

CONSTANT int tallyLanes = 32;
CONSTANT int tallyTurns = 32;

// Within its layer.
PURE int talliedCell(int term, int turn) {
    return term % tallyLanes + tallyLanes * (turn + tallyTurns * (term / tallyLanes));
}

FUNC void run(int element) {
    vec4 total = vec4(real(0));
    vec4 peak = vec4(real(0));
    int area = cells.x * cells.y;
    int term = element % termsPerLayer;
    for (int turn = 0; turn < tallyTurns && talliedCell(term, turn) < area; ++turn) {
        int index = area * (ownLayers.x + element / termsPerLayer) + talliedCell(term, turn);
        Stored stored = storedAt(index);
        Moments moments = unpacked(stored);
        vec3 velocity = moments.velocity - real(0.5) * vec3(drive);
        real size = moments.density * moments.density + dot(moments.velocity, moments.velocity) +
                    dot(moments.shear, moments.shear) + dot(moments.stretch, moments.stretch);
        // Nothing real crosses a cell in a step. This is false of what is not a number.
        bool isSound = !hasOverflowed(stored) && dot(velocity, velocity) < real(1) && size < real(1e6);
        vec4 terms = isSolid(index) ? vec4(real(0)) : vec4(real(1), moments.density, dot(velocity, velocity), real(0));
        total += terms;
        peak = max(peak, isSound ? vec4(terms.z, size, real(0), real(0)) : real(turn + 1) * laneMask(2));
    }
    store(totals, element, total);
    store(peaks, element, peak);
}
