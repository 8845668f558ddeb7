// An emitter is a grid of streams across its section. At even intervals it adds a layer: a particle to each stream.
// sim/solvers/sph/nozzles.cpp writes the tables.
#include "common/clock.glsl"

PARAM(int, emitterCount);
// Four each: (the grid's corner, a particle's volume), its two cell edges, and (the velocity, a stream's flow).
LOOKUP(vec4, nozzleShapes);
LOOKUP(int, nozzleIndex); // a header for each, with the grid's two sizes and then these entries
// For each: the time of its next event as on the clock, and the events so far. The first event opens it, and each later
// one adds a layer. After them, the accounts: the particles emitted, and those refused for lack of room.
LOOKUP(ivec4, valves);

CONSTANT int firstMaskEntry = 2;   // in nozzleIndex: for each cell, 1 if it has a stream
CONSTANT int firstStreamEntry = 3; // in nozzleIndex: each stream's cell
CONSTANT int streamCountEntry = 4;
CONSTANT int intervalEntry = 5; // ticks
CONSTANT int layerCountEntry = 6;
CONSTANT int nozzleHeaderSize = 7;

FUNC int nozzleEntry(int emitter, int entry) {
    return load(nozzleIndex, nozzleHeaderSize * emitter + entry);
}

FUNC vec4 nozzleRow(int emitter, int row) {
    return load(nozzleShapes, 4 * emitter + row);
}

FUNC vec3 streamSource(int emitter, ivec2 cell) {
    return vec3(nozzleRow(emitter, 0) + (real(cell.x) + real(0.5)) * nozzleRow(emitter, 1) +
                (real(cell.y) + real(0.5)) * nozzleRow(emitter, 2));
}

FUNC bool isRunning(int emitter) {
    int events = load(valves, emitter).z;
    return events > 0 && events <= nozzleEntry(emitter, layerCountEntry);
}

// How many ticks ago its next event was due; negative if it is not.
FUNC int lateness(int emitter, ivec4 now) {
    ivec4 valve = load(valves, emitter);
    return now.y < valve.y || valve.z > nozzleEntry(emitter, layerCountEntry)
               ? -1
               : (now.y - valve.y) * (1 << lowTickBits) + now.x - valve.x;
}

FUNC int birthsDue(int emitter, ivec4 now) {
    return isRunning(emitter) && lateness(emitter, now) >= 0 ? nozzleEntry(emitter, streamCountEntry) : 0;
}
