// An emitter is a grid of streams across its section. At even intervals it adds a layer: a particle to each stream.
// sim/solvers/nozzles.cpp writes the tables. Needs clock.glsl.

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

// Where a stream's particles start: half an interval along their way.
FUNC vec3 streamStart(int emitter, int stream) {
    int cell = load(nozzleIndex, nozzleEntry(emitter, firstStreamEntry) + stream);
    int width = nozzleEntry(emitter, 0);
    vec4 flow = nozzleRow(emitter, 3);
    return streamSource(emitter, ivec2(cell % width, cell / width)) +
           real(0.5) * nozzleRow(emitter, 0).w / flow.w * vec3(flow);
}

// In cells of the grid, and metres downstream.
FUNC vec3 nozzlePoint(int emitter, vec3 point) {
    vec3 offset = point - vec3(nozzleRow(emitter, 0));
    vec3 first = vec3(nozzleRow(emitter, 1));
    vec3 second = vec3(nozzleRow(emitter, 2));
    return vec3(dot(offset, first) / dot(first, first), dot(offset, second) / dot(second, second),
                dot(offset, normalize(vec3(nozzleRow(emitter, 3)))));
}

FUNC bool hasStream(int emitter, ivec2 cell) {
    ivec2 size = ivec2(nozzleEntry(emitter, 0), nozzleEntry(emitter, 1));
    return cell == clamp(cell, ivec2(0), size - 1) &&
           load(nozzleIndex, nozzleEntry(emitter, firstMaskEntry) + cell.x + size.x * cell.y) != 0;
}

FUNC bool isInNozzle(int emitter, vec3 point, real reach) {
    vec3 at = nozzlePoint(emitter, point);
    return at.z >= real(0) && at.z < reach && hasStream(emitter, ivec2(floor(vec2(at))));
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
