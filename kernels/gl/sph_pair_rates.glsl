// The pair pass as if there were no solids, with a team of 32 lanes to each cluster of 8 consecutive particles.
//
// In each round, 25 lanes sift a stretch of a nearby column each, for particles within a support of the cluster's
// bounding box, into a queue. Then each lane pairs candidates from the queue with half of the members, so a candidate
// is loaded once for four pairs. GL 4.3 has no warp functions, so the teams of a work group keep step by barriers.
#include "sph/pair_rates.glsl"

const int lanes = 32;
const int teams = groupSize / lanes;
const int clusterSize = 8;
const int columnsAcross = 5; // Columns are half a support wide.
const int columns = columnsAcross * columnsAcross;
const int stretchLength = 24; // two cover a run; more would take shared memory from other work groups
const int perPass = lanes / 2;

shared int queues[teams][columns * stretchLength];
shared int counts[teams][lanes];
shared int lastBusyRound;

// Members that lie close together in one column, and so share their candidates. In the bulk, a whole cluster.
struct Group {
    int begin; // slots
    int end;
    vec3 center;
    vec3 halfSize;
    ivec2 slots; // what is left of this lane's run of candidates
};

// Makes the group that follows this one.
void formNextGroup(inout Group group, int endSlot, int lane) {
    group.begin = group.end;
    int key = load(sortedKeys, group.begin);
    int column = key / gridSize.x;
    vec3 leader = vec3(load(places, group.begin));
    vec3 low = leader;
    vec3 high = leader;
    group.end = group.begin + 1;
    for (int member = 1; member < clusterSize; ++member) {
        int slot = min(group.begin + member, endSlot - 1);
        vec3 position = vec3(load(places, slot));
        bool joins = sharesCandidates(column, leader, load(sortedKeys, slot), position);
        if (joins && slot == group.end) {
            low = min(low, position);
            high = max(high, position);
            ++group.end;
        }
    }
    group.center = 0.5 * (low + high);
    group.halfSize = 0.5 * (high - low);
    int y = column % gridSize.y + lane % columnsAcross - columnsAcross / 2;
    int z = column / gridSize.y + lane / columnsAcross - columnsAcross / 2;
    bool exists = key != vacantKey() && lane < columns && y >= 0 && y < gridSize.y && z >= 0 && z < gridSize.z;
    group.slots = exists ? runNear(low, high, support, y, z) : ivec2(0);
}

// A bit for each particle of the lane's next stretch that is within a support of the group's box.
uint sift(Group group) {
    const int loadsInFlight = 8;
    int count = min(group.slots.y - group.slots.x, stretchLength);
    vec3 halfSize = group.halfSize * inverseSupport;
    uint near = 0u;
    for (int first = 0; first < count; first += loadsInFlight) {
        uint bits = 0u;
        for (int bit = 0; bit < loadsInFlight; ++bit) {
            vec3 position = vec3(load(places, min(group.slots.x + first + bit, group.slots.y - 1)));
            vec3 outside = saturate(abs(position - group.center) * inverseSupport - halfSize);
            bits |= dot(outside, outside) < 1.0 ? 1u << bit : 0u;
        }
        near |= bits << first;
    }
    return bitfieldExtract(near, 0, max(count, 0));
}

// A member outside the group is put out of reach.
Particle memberAt(Group group, int slot) {
    Particle member = particleAt(clamp(slot, group.begin, group.end - 1));
    member.position.x += slot >= group.begin && slot < group.end ? 0.0 : 8.0 * support;
    return member;
}

void main() {
    feelGravity();
    int team = int(gl_LocalInvocationID.x) / lanes;
    int lane = int(gl_LocalInvocationID.x) % lanes;
    int firstSlot = launchFirst + (int(gl_WorkGroupID.x) * teams + team) * clusterSize;
    int endSlot = min(firstSlot + clusterSize, launchFirst + launchCount);
    int firstHeld = firstSlot + lane / perPass * 4;
    vec4 sums[4] = vec4[4](vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    Group group = Group(firstSlot, firstSlot, vec3(0.0), vec3(0.0), ivec2(0));
    bool exhausted = true;
    if (gl_LocalInvocationID.x == 0u) {
        lastBusyRound = -1;
    }
    synchronize();
    for (int turn = 0;; ++turn) {
        if (exhausted && group.end < endSlot) {
            formNextGroup(group, endSlot, lane);
        }
        uint near = sift(group);
        int stretchStart = group.slots.x;
        group.slots.x = min(group.slots.x + stretchLength, group.slots.y);
        // Above the count of candidates, the sum tells how many lanes have more to sift.
        counts[team][lane] = bitCount(near) + (group.slots.x < group.slots.y ? 1 << 16 : 0);
        synchronize();

        int entry = 0;
        int total = 0;
        for (int column = 0; column < columns; ++column) {
            entry = column == lane ? total & 0xffff : entry;
            total += counts[team][column];
        }
        for (; near != 0u; near &= near - 1u) {
            queues[team][entry++] = stretchStart + findLSB(near);
        }
        exhausted = total >> 16 == 0;
        if (lane == 0 && (!exhausted || group.end < endSlot)) {
            atomicMax(lastBusyRound, turn);
        }
        synchronize();

        bool goesOn = lastBusyRound == turn;
        if (lane % perPass < (total & 0xffff)) {
            Particle members[4] = Particle[4](memberAt(group, firstHeld), memberAt(group, firstHeld + 1),
                                              memberAt(group, firstHeld + 2), memberAt(group, firstHeld + 3));
            int last = (total & 0xffff) - 1;
            for (entry = lane % perPass; entry <= last; entry += 2 * perPass) { // two loads in flight
                Particle other = particleAt(queues[team][entry]);
                Particle next = particleAt(queues[team][min(entry + perPass, last)]);
                next.volume = entry + perPass <= last ? next.volume : 0.0;
                for (int member = 0; member < 4; ++member) {
                    sums[member] = addPair(addPair(sums[member], members[member], other), members[member], next);
                }
            }
        }
        if (!goesOn) {
            break;
        }
    }

    // The queue's memory now holds a row for each of a lane's 16 sums, padded to spread it over the banks.
    synchronize();
    for (int row = 0; row < 16; ++row) {
        queues[team][(lanes + 1) * row + lane] = floatBitsToInt(sums[row / 4][row % 4]);
    }
    synchronize();
    float total = 0.0;
    for (int other = 0; other < perPass; ++other) {
        total += intBitsToFloat(queues[team][(lanes + 1) * (lane % perPass) + lane / perPass * perPass + other]);
    }
    if (firstSlot + lane / 4 < endSlot) {
        rates[firstSlot + lane / 4][lane % 4] = total * (lane % 4 == 3 ? rateScale.w : rateScale.x);
    }
}
