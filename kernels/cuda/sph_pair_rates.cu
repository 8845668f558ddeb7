// The pair pass, a warp to each cluster of 8 consecutive particles, which the sort makes about two spacings wide.
//
// The warp first sifts the nearby columns for particles within a support of the cluster's bounding box, into a queue.
// Then each lane takes candidates from the queue and pairs them with several members that it holds in registers, so a
// candidate is loaded once for many pairs. Nothing is kept between steps, and every sum has a fixed order.
//
// One block stays on each multiprocessor, and its warps take clusters in order, so they share what is in its cache.
#include "kernels/sph/schedules.hpp"

#include <cuda_pipeline.h>

#include <algorithm>

namespace spindrift {
namespace {

using Kernel = kernels::sph::PairRates<float>;
using glm::ivec2;
using glm::ivec3;
using glm::vec3;
using glm::vec4;

constexpr int lanes = 32;
constexpr unsigned allLanes = 0xffffffff;
constexpr int mostWarps = 20; // With more, registers spill.
constexpr int clusterSize = 8;
constexpr int membersPerLane = 4;
constexpr int columnsAcross = 5; // Columns are half a support wide.
constexpr int segmentLength = 8; // Runs are cut into segments, so that short ones do not leave lanes idle.
constexpr int segmentsPerSift = lanes / segmentLength;
constexpr int siftsInFlight = 4;
constexpr int segmentsPerRound = 6; // of each column; enough for liquid at the default support
constexpr int segmentCapacity = columnsAcross * columnsAcross * segmentsPerRound + segmentsPerSift * siftsInFlight;
constexpr int queueCapacity = 768;

struct WarpMemory {
    int2 segments[segmentCapacity];
    int queue[queueCapacity + lanes];
    float4 places[2][lanes]; ///< of the candidates that are being paired, and of the next
    float4 motions[2][lanes];
};

/// Members that lie close together in one column, and so share their candidates. In the bulk, a whole cluster.
struct Group {
    int firstSlot; ///< of the cluster
    int lastSlot;
    int begin; ///< members
    int end;
    vec3 low;
    vec3 high;
    ivec2 slots; ///< This lane's run of candidates.
};

__device__ int laneIndex() {
    return static_cast<int>(threadIdx.x) % lanes;
}

__device__ vec3 shuffleXor(vec3 value, int mask) {
    return {__shfl_xor_sync(allLanes, value.x, mask), __shfl_xor_sync(allLanes, value.y, mask),
            __shfl_xor_sync(allLanes, value.z, mask)};
}

__device__ vec3 shuffle(vec3 value, int lane) {
    return {__shfl_sync(allLanes, value.x, lane), __shfl_sync(allLanes, value.y, lane),
            __shfl_sync(allLanes, value.z, lane)};
}

/// Takes the next segments off each lane's run, and lists them. Returns how many there are.
__device__ int listSegments(ivec2& slots, int2* segments) {
    const int lane = laneIndex();
    const int mine = min((slots.y - slots.x + segmentLength - 1) / segmentLength, segmentsPerRound);
    int through = mine;
#pragma unroll
    for (int distance = 1; distance < lanes; distance *= 2) {
        const int before = __shfl_up_sync(allLanes, through, distance);
        through += lane >= distance ? before : 0;
    }
    const int total = __shfl_sync(allLanes, through, lanes - 1);
    __syncwarp();
#pragma unroll
    for (int segment = 0; segment < segmentsPerRound; ++segment) {
        if (segment < mine) {
            segments[through - mine + segment] = {slots.x + segment * segmentLength, slots.y};
        }
    }
    if (lane < segmentsPerSift * siftsInFlight) {
        segments[total + lane] = {0, 0};
    }
    __syncwarp();
    slots.x = min(slots.x + mine * segmentLength, slots.y);
    return total;
}

/// Appends to the queue those particles of a few segments that are within a support of the group's box.
__device__ __forceinline__ int sift(Kernel& kernel, vec3 center, vec3 halfSize, const int2* segments, int* queue,
                                    int queued) {
    const int lane = laneIndex();
    int slots[siftsInFlight];
    bool inRun[siftsInFlight];
    vec3 positions[siftsInFlight];
#pragma unroll
    for (int sifted = 0; sifted < siftsInFlight; ++sifted) {
        const int2 segment = segments[sifted * segmentsPerSift + lane / segmentLength];
        slots[sifted] = segment.x + lane % segmentLength;
        inRun[sifted] = slots[sifted] < segment.y;
        positions[sifted] = vec3(load(kernel.places, inRun[sifted] ? slots[sifted] : segment.x));
    }
    const float scale = kernel.inverseSupport;
#pragma unroll
    for (int sifted = 0; sifted < siftsInFlight; ++sifted) {
        const vec3 offset = positions[sifted] - center;
        const vec3 outside(__saturatef(fabsf(offset.x) * scale - halfSize.x),
                           __saturatef(fabsf(offset.y) * scale - halfSize.y),
                           __saturatef(fabsf(offset.z) * scale - halfSize.z));
        const bool near = inRun[sifted] && dot(outside, outside) < 1.0F;
        const unsigned nearLanes = __ballot_sync(allLanes, near);
        if (near) {
            queue[queued + __popc(nearLanes & ((1U << lane) - 1))] = slots[sifted];
        }
        queued += __popc(nearLanes);
    }
    return queued;
}

/// Starts a copy that takes no register. CUDA's own function for it would bypass the cache.
__device__ void startCopy(float4& target, const vec4* source) {
#if __CUDA_ARCH__ >= 800
    const auto address = static_cast<unsigned>(__cvta_generic_to_shared(&target));
    asm volatile("cp.async.ca.shared.global [%0], [%1], 16;" : : "r"(address), "l"(source) : "memory");
#else
    target = *reinterpret_cast<const float4*>(source);
#endif
}

/// Calls visit(candidate) for every `perPass`-th of the queue, while the next ones are on their way.
template <int perPass, class Visit>
__device__ __forceinline__ void forEachQueued(Kernel& kernel, WarpMemory& memory, int queued, const Visit& visit) {
    const int lane = laneIndex();
    const auto fetch = [&](int first, int half) {
        if (first + lane < queued) {
            const int slot = memory.queue[first + lane];
            startCopy(memory.places[half][lane], kernel.places.data + slot);
            startCopy(memory.motions[half][lane], kernel.motions.data + slot);
        }
        __pipeline_commit();
    };
    fetch(0, 0);
#pragma unroll 1
    for (int first = 0, half = 0; first < queued; first += lanes, half ^= 1) {
        __pipeline_wait_prior(0);
        __syncwarp();
        fetch(first + lanes, half ^ 1);
#pragma unroll(perPass == lanes / 2 ? 2 : 1)
        for (int pass = 0; pass < lanes / perPass; ++pass) {
            const int entry = pass * perPass + lane % perPass;
            if (first + entry < queued) {
                const float4 place = memory.places[half][entry];
                const float4 motion = memory.motions[half][entry];
                visit(
                    kernel.particleOf({place.x, place.y, place.z, place.w}, {motion.x, motion.y, motion.z, motion.w}));
            }
        }
    }
}

/// Pairs the queued candidates with the members, `held` of them to a lane, and returns the sums over all lanes:
/// lane 4 m + c gets component c of member m.
template <int held, bool occluded>
__device__ __forceinline__ float pairQueue(Kernel& kernel, const Group& group, WarpMemory& memory, int queued) {
    constexpr int perPass = lanes * held / clusterSize;
    const int lane = laneIndex();
    Kernel::Particle members[held];
    vec4 sums[held];
#pragma unroll
    for (int member = 0; member < held; ++member) {
        members[member] = kernel.particleAt(min(group.firstSlot + lane / perPass * held + member, group.lastSlot));
        sums[member] = vec4(0);
    }
    Kernel::Room room;
    if constexpr (occluded) {
        static_assert(held == 1);
        kernel.findRoom(members[0].position, kernel.faceCount, room);
    }
    forEachQueued<perPass>(kernel, memory, queued, [&](Kernel::Particle other) {
        if (occluded && Kernel::isInSight(kernel.support, other.position - members[0].position)) {
            other = kernel.seenFrom(room, members[0].position, other);
        }
#pragma unroll
        for (int member = 0; member < held; ++member) {
            sums[member] = kernel.addPair(sums[member], members[member], other);
        }
    });

    // Each exchange halves the values that a lane holds, so the whole takes perPass - 1 shuffles.
    float values[perPass];
#pragma unroll
    for (int member = 0; member < held; ++member) {
        values[4 * member] = sums[member].x;
        values[4 * member + 1] = sums[member].y;
        values[4 * member + 2] = sums[member].z;
        values[4 * member + 3] = sums[member].w;
    }
#pragma unroll
    for (int width = perPass / 2; width > 0; width /= 2) {
        const bool upper = (lane & width) != 0;
#pragma unroll
        for (int value = 0; value < perPass / 2; ++value) {
            if (value < width) {
                const float given = upper ? values[value] : values[value + width];
                values[value] =
                    (upper ? values[value + width] : values[value]) + __shfl_xor_sync(allLanes, given, width);
            }
        }
    }
    return values[0];
}

__device__ __forceinline__ bool isScreened(Kernel& kernel, const Group& group, vec3 center, float radius) {
    int screening = 0;
    if (kernel.has(Kernel::meshSolids)) {
        // A mesh's field gives no distance beyond the reach, so each member asks for itself.
        const vec3 position(load(kernel.places, min(group.firstSlot + laneIndex() % clusterSize, group.lastSlot)));
        for (int wall = kernel.faceCount; wall < kernel.wallCount; ++wall) {
            screening += kernel.planeOfWall(wall, position).w < kernel.wallReach
                             ? kernel.screeningOf(kernel.wallShape(wall))
                             : 0;
        }
        return __any_sync(allLanes, screening > 1) != 0;
    }
    for (int wall = kernel.faceCount + laneIndex(); wall < kernel.wallCount; wall += lanes) {
        const Kernel::Shape shape = kernel.wallShape(wall);
        screening += Kernel::nearestPlane(shape, kernel.towardShape(wall, center)).w < kernel.wallReach + radius
                         ? kernel.screeningOf(shape)
                         : 0;
    }
    return __popc(__ballot_sync(allLanes, screening > 0)) > 1 || __any_sync(allLanes, screening > 1) != 0;
}

/// The sums of a group's members, laid out as by pairQueue.
__device__ __forceinline__ float sumGroup(Kernel& kernel, Group& group, WarpMemory& memory) {
    const vec3 center = 0.5F * (group.low + group.high);
    const vec3 halfSize = 0.5F * (group.high - group.low);
    const bool occluded = isScreened(kernel, group, center, length(halfSize));
    float sum = 0;
    int segment = 0;
    int segments = 0;
    for (bool more = true; more;) {
        int queued = 0;
        while (more && queued <= queueCapacity - lanes * siftsInFlight) {
            if (segment >= segments) {
                more = __any_sync(allLanes, group.slots.x < group.slots.y) != 0;
                segment = 0;
                segments = more ? listSegments(group.slots, memory.segments) : 0;
                continue;
            }
            queued =
                sift(kernel, center, halfSize * kernel.inverseSupport, memory.segments + segment, memory.queue, queued);
            segment += segmentsPerSift * siftsInFlight;
        }
        more = more && (segment < segments || __any_sync(allLanes, group.slots.x < group.slots.y) != 0);
        __syncwarp();
        sum += occluded ? pairQueue<1, true>(kernel, group, memory, queued)
                        : pairQueue<membersPerLane, false>(kernel, group, memory, queued);
        __syncwarp();
    }
    return sum;
}

/// Fills in the group that starts at member `group.begin`. Lane l passes the position and key of member l % 8.
__device__ __forceinline__ void formGroup(Kernel& kernel, Group& group, vec3 position, int key) {
    const int lane = laneIndex();
    const int member = lane % clusterSize;
    const vec3 leader = shuffle(position, group.begin);
    const int column = __shfl_sync(allLanes, key, group.begin) / kernel.gridSize.x;
    const bool joins = kernel.sharesCandidates(column, leader, key, position);
    const unsigned leavers = __ballot_sync(allLanes, member > group.begin && !joins);
    group.end = __ffs(static_cast<int>(leavers | 1U << clusterSize)) - 1;
    group.low = member >= group.begin && member < group.end ? position : leader;
    group.high = group.low;
#pragma unroll
    for (int mask = 1; mask < clusterSize; mask *= 2) {
        group.low = min(group.low, shuffleXor(group.low, mask));
        group.high = max(group.high, shuffleXor(group.high, mask));
    }
    const int y = column % kernel.gridSize.y + lane % columnsAcross - columnsAcross / 2;
    const int z = column / kernel.gridSize.y + lane / columnsAcross - columnsAcross / 2;
    const bool exists =
        lane < columnsAcross * columnsAcross && y >= 0 && y < kernel.gridSize.y && z >= 0 && z < kernel.gridSize.z;
    group.slots = exists ? kernel.runNear(group.low, group.high, kernel.support, y, z) : ivec2(0);
}

__device__ __forceinline__ void sumCluster(Kernel& kernel, Range range, int cluster, WarpMemory& memory) {
    const int lane = laneIndex();
    Group group{};
    group.firstSlot = range.first + cluster * clusterSize;
    group.lastSlot = range.first + range.count - 1;
    const int slot = min(group.firstSlot + lane % clusterSize, group.lastSlot);
    const vec3 position(load(kernel.places, slot));
    const int key = load(kernel.sortedKeys, slot);
    const int member = lane / 4;
    float total = 0;
    for (; group.begin < clusterSize && __shfl_sync(allLanes, key, group.begin) != kernel.vacantKey();
         group.begin = group.end) {
        formGroup(kernel, group, position, key);
        const float sum = sumGroup(kernel, group, memory);
        total = member >= group.begin && member < group.end ? sum : total;
    }
    if (group.firstSlot + member <= group.lastSlot) {
        const float scale = lane % 4 == 3 ? kernel.rateScale.w : kernel.rateScale.x;
        reinterpret_cast<float*>(kernel.rates.data + group.firstSlot)[lane] = total * scale;
    }
}

/// The blocks take turns at stretches of 2^stretchBits clusters. Only the features among `possible` are compiled.
template <int possible>
__global__ void __launch_bounds__(mostWarps* lanes, 1)
    pairRatesByCluster(Kernel kernel, Range range, int clusters, int stretchBits) {
    extern __shared__ WarpMemory memories[];
    __shared__ int taken;
    kernel.features &= possible;
    if constexpr ((possible & Kernel::movingTank) != 0) {
        kernel.feelGravity();
    }
    const int warp = static_cast<int>(threadIdx.x) / lanes;
    if (threadIdx.x == 0) {
        taken = static_cast<int>(blockDim.x) / lanes;
    }
    __syncthreads();
    for (int turn = warp;; turn = __shfl_sync(allLanes, laneIndex() == 0 ? atomicAdd(&taken, 1) : 0, 0)) {
        const int stretch = (turn >> stretchBits) * static_cast<int>(gridDim.x) + static_cast<int>(blockIdx.x);
        const int cluster = (stretch << stretchBits) + (turn & ((1 << stretchBits) - 1));
        if (cluster >= clusters) {
            return;
        }
        sumCluster(kernel, range, cluster, memories[warp]);
    }
}

} // namespace

void TunedForCuda<Kernel>::run(const Kernel& kernel, Range range, const CudaContext& context) {
    constexpr int longestStretchBits = 5;
    constexpr int fewestTurns = 16; // so that the blocks end together
    const int clusters = (range.count - 1) / clusterSize + 1;
    int stretchBits = longestStretchBits;
    while (stretchBits > 0 && (clusters >> stretchBits) < fewestTurns * context.multiprocessors) {
        --stretchBits;
    }
    constexpr int warpBytes = sizeof(WarpMemory);
    const int warps = std::min(mostWarps, (context.sharedBytesPerBlock - 64) / warpBytes);
    // In a still tank the host feels gravity, which then takes no registers.
    Kernel prepared = kernel;
    if (!prepared.has(Kernel::movingTank)) {
        prepared.feelGravity();
    }
    const auto schedule = kernel.features == 0               ? pairRatesByCluster<0>
                          : prepared.has(Kernel::movingTank) ? pairRatesByCluster<~0>
                                                             : pairRatesByCluster<~Kernel::movingTank>;
    cudaFuncSetAttribute(schedule, cudaFuncAttributeMaxDynamicSharedMemorySize, warps * warpBytes);
    schedule<<<context.multiprocessors, warps * lanes, warps * warpBytes, static_cast<cudaStream_t>(context.stream)>>>(
        prepared, range, clusters, stretchBits);
}

} // namespace spindrift
