// The gather, with a team of lanes to each node, so that neighbouring lanes load neighbouring particles.
//
// Each lane first looks whether its own node has any. The teams of a warp then take turns at those that do.
#include "kernels/flip/kernels.hpp"

namespace spindrift {
namespace {

using Kernel = kernels::flip::Gather<float>;

constexpr int lanes = 32;
constexpr unsigned allLanes = 0xffffffff;
constexpr int teamSize = 8;
constexpr int teams = lanes / teamSize;
constexpr int blockSize = 128;

/// Adds up a team's values, and gives a lane the sum of the team that it names.
__device__ __forceinline__ glm::vec4 sumOfTeam(glm::vec4 values, int team) {
#pragma unroll
    for (int component = 0; component < 4; ++component) {
        for (int distance = teamSize / 2; distance > 0; distance /= 2) {
            values[component] += __shfl_xor_sync(allLanes, values[component], distance);
        }
        values[component] = __shfl_sync(allLanes, values[component], team * teamSize);
    }
    return values;
}

__global__ void __launch_bounds__(blockSize) gatherInTheOpen(Kernel kernel, Range range) {
    const int lane = static_cast<int>(threadIdx.x) % lanes;
    const auto offset = static_cast<int>(blockIdx.x * blockSize + threadIdx.x);
    const int element = range.first + min(offset, range.count - 1);
    const glm::ivec3 node = kernel.nodeAt(element);
    const bool isOurs = offset < range.count && kernel.cutAt(node) == 0;
    Kernel::Room room;
    kernel.clearRoom(room);
    glm::vec4 result(0);
    bool waits = isOurs && kernel.hasParticlesAround(node);
    for (unsigned waiting = __ballot_sync(allLanes, waits); waiting != 0; waiting = __ballot_sync(allLanes, waits)) {
        for (int team = 0; team < lane / teamSize; ++team) {
            waiting &= waiting - 1;
        }
        const int owner = max(__ffs(static_cast<int>(waiting)) - 1, 0);
        const glm::ivec3 served(__shfl_sync(allLanes, node.x, owner), __shfl_sync(allLanes, node.y, owner),
                                __shfl_sync(allLanes, node.z, owner));
        const Kernel::Haul part =
            waiting != 0 ? kernel.haulAround(served, room, lane % teamSize, teamSize) : Kernel::Haul{};
        const int rank = __popc(__ballot_sync(allLanes, waits) & ((1U << lane) - 1));
        const Kernel::Haul whole{sumOfTeam(part.volumes, rank % teams), sumOfTeam(part.momenta, rank % teams)};
        if (waits && rank < teams) {
            result = kernel.resultOf(whole, kernel.tentsInDomain(node), false);
            waits = false;
        }
    }
    if (isOurs) {
        store(kernel.gathered, element, result);
    }
}

__global__ void __launch_bounds__(blockSize) gatherNearSolids(Kernel kernel, Range range) {
    const auto offset = static_cast<int>(blockIdx.x * blockSize + threadIdx.x);
    if (offset < range.count && kernel.cutAt(kernel.nodeAt(range.first + offset)) != 0) {
        kernel.run(range.first + offset);
    }
}

} // namespace

void TunedForCuda<Kernel>::run(const Kernel& kernel, Range range, const CudaContext& context) {
    const int blocks = (range.count - 1) / blockSize + 1;
    const auto stream = static_cast<cudaStream_t>(context.stream);
    gatherInTheOpen<<<blocks, blockSize, 0, stream>>>(kernel, range);
    if (kernel.hasSolids != 0) {
        gatherNearSolids<<<blocks, blockSize, 0, stream>>>(kernel, range);
    }
}

} // namespace spindrift
