// The kick of the particles near a solid, with a team of lanes to each, since each sums a hundred cells or more. They
// lie side by side in the sorted order, so a work group draws its particles from all over the range.
#include "sph/kick.glsl"

const int teamSize = 16;
const int teams = groupSize / teamSize;

shared int listed;
shared int list[groupSize];
shared Share parts[groupSize];

Share sumOfTeam(int first) {
    Share sum = parts[first];
    for (int other = first + 1; other < first + teamSize; ++other) {
        sum = Share(sum.value + parts[other].value, sum.slope + parts[other].slope, sum.lever + parts[other].lever,
                    sum.sweep + parts[other].sweep);
    }
    return sum;
}

void main() {
    int lane = int(gl_LocalInvocationID.x);
    int offset = lane * int(gl_NumWorkGroups.x) + int(gl_WorkGroupID.x);
    if (lane == 0) {
        listed = 0;
    }
    synchronize();
    if (offset < launchCount && isNearWalls(launchFirst + offset, faceCount)) {
        list[atomicAdd(listed, 1)] = launchFirst + offset;
    }
    synchronize();
    int count = listed;
    for (int first = 0; first < count; first += teams) {
        int entry = first + lane / teamSize;
        Room room;
        Wetness wetness;
        if (entry < count) {
            parts[lane] = survey(list[entry], room, wetness, lane % teamSize, teamSize);
        }
        synchronize();
        if (entry < count && lane % teamSize == 0) {
            advance(list[entry], room, wetness, sumOfTeam(lane));
        }
        synchronize();
    }
}
