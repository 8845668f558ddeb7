// The kick of the particles near a solid, with a team of lanes to each, since each sums a hundred cells or more. They
// lie side by side in the sorted order, so a work group draws its particles from all over the range.
#include "sph/kick.glsl"

const int teamSize = 16;
const int teams = groupSize / teamSize;

shared int listed;
shared int list[groupSize];
// Plain vectors, since drivers differ in how they pack a struct.
shared vec4 slopes[groupSize]; // with the value
shared vec4 levers[groupSize]; // with the sweep

Share sumOfTeam(int first) {
    vec4 slope = vec4(0.0);
    vec4 lever = vec4(0.0);
    for (int other = first; other < first + teamSize; ++other) {
        slope += slopes[other];
        lever += levers[other];
    }
    return Share(slope.w, slope.xyz, lever.xyz, lever.w);
}

void main() {
    int lane = int(gl_LocalInvocationID.x);
    int offset = lane * int(gl_NumWorkGroups.x) + int(gl_WorkGroupID.x);
    if (lane == 0) {
        listed = 0;
    }
    synchronize();
    if (offset < launchCount && isNearWalls(launchFirst + offset, faceCount, overlap * wallReach)) {
        list[atomicAdd(listed, 1)] = launchFirst + offset;
    }
    synchronize();
    int count = listed;
    for (int first = 0; first < count; first += teams) {
        int entry = first + lane / teamSize;
        Room room;
        Wetness wetness;
        if (entry < count) {
            Share part = survey(list[entry], room, wetness, lane % teamSize, teamSize);
            slopes[lane] = vec4(part.slope, part.value);
            levers[lane] = vec4(part.lever, part.sweep);
        }
        synchronize();
        if (entry < count && lane % teamSize == 0) {
            advance(list[entry], room, wetness, sumOfTeam(lane));
        }
        synchronize();
    }
}
