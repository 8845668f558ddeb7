// The kick, with a team of lanes to each particle near a solid.
//
// Such a particle sums a hundred cells or more, and a whole launch would wait for it. They also lie side by side in the
// sorted order, so the warps that serve them draw their particles from all over the range. Other blocks of the same
// launch take the rest, a thread each.
#include "kernels/sph/schedules.hpp"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace spindrift {
namespace {

namespace cg = cooperative_groups;
using Kernel = kernels::sph::Kick<float>;

constexpr int blockSize = 128;
constexpr int blocksPerMultiprocessor = 5;
constexpr int teamSize = 32;
using Team = cg::thread_block_tile<teamSize>;

__device__ __forceinline__ bool isNearSolid(Kernel& kernel, int slot) {
    return kernel.isNearWalls(slot, kernel.faceCount, kernel.wallReach);
}

__device__ float sumOver(const Team& team, float value) {
    return cg::reduce(team, value, cg::plus<float>());
}

__device__ glm::vec3 sumOver(const Team& team, glm::vec3 value) {
    return {sumOver(team, value.x), sumOver(team, value.y), sumOver(team, value.z)};
}

__device__ __forceinline__ void kickTogether(Kernel& kernel, const Team& team, int slot) {
    Kernel::Room room;
    Kernel::Wetness wetness;
    const Kernel::Share part = kernel.survey(slot, room, wetness, static_cast<int>(team.thread_rank()), teamSize);
    const Kernel::Share solids{sumOver(team, part.value), sumOver(team, part.slope), sumOver(team, part.lever),
                               kernel.has(Kernel::movingSolids) ? sumOver(team, part.sweep) : 0.0F};
    if (team.thread_rank() == 0) {
        kernel.advance(slot, room, wetness, solids);
    }
}

/// A plain scene has no features, and their code is compiled out.
template <bool plain>
__global__ void __launch_bounds__(blockSize, plain ? blocksPerMultiprocessor : blocksPerMultiprocessor - 1)
    kickByTeam(Kernel kernel, Range range, int teamBlocks) {
    if constexpr (plain) {
        kernel.features = 0;
    }
    const int thread = (static_cast<int>(blockIdx.x) - teamBlocks) * blockSize + static_cast<int>(threadIdx.x);
    if (thread >= 0) {
        if (thread < range.count && !isNearSolid(kernel, range.first + thread)) {
            kernel.run(range.first + thread);
        }
        return;
    }
    const Team team = cg::tiled_partition<teamSize>(cg::this_thread_block());
    const int teams = teamBlocks * (blockSize / teamSize);
    const int offset = static_cast<int>(team.thread_rank()) * teams + (thread + teamBlocks * blockSize) / teamSize;
    for (unsigned waiting = team.ballot(offset < range.count && isNearSolid(kernel, range.first + offset));
         waiting != 0; waiting &= waiting - 1) {
        kickTogether(kernel, team, range.first + team.shfl(offset, __ffs(static_cast<int>(waiting)) - 1));
    }
}

} // namespace

void TunedForCuda<Kernel>::run(const Kernel& kernel, Range range, const CudaContext& context) {
    const int blocks = (range.count - 1) / blockSize + 1;
    const int teamBlocks = kernel.wallCount > kernel.faceCount ? blocks : 0;
    const auto schedule = kernel.features == 0 ? kickByTeam<true> : kickByTeam<false>;
    schedule<<<teamBlocks + blocks, blockSize, 0, static_cast<cudaStream_t>(context.stream)>>>(kernel, range,
                                                                                               teamBlocks);
}

} // namespace spindrift
