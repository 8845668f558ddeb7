// The kick, with a team of lanes to each particle near a solid.
//
// Such a particle sums a hundred cells or more, and a whole launch would wait for it. They also lie side by side in the
// sorted order, so the warps that serve them draw their particles from all over the range. Other blocks of the same
// launch take the rest, a thread each.
#include "kernels/sph/schedules.hpp"

#include <algorithm>
#include <bit>

namespace spindrift {
namespace {

using Kernel = kernels::sph::Kick<float>;

constexpr int lanes = 32;
constexpr unsigned allLanes = 0xffffffff;
constexpr int blockSize = 128;
constexpr int warpsPerBlock = blockSize / lanes;
constexpr int blocksPerMultiprocessor = 5;

/// Which of a launch's blocks are teams, and how large those are.
struct Teams {
    int blocks;
    int size;
};

__device__ __forceinline__ bool isNearSolid(Kernel& kernel, int slot) {
    return kernel.soleFaceNear(slot, kernel.faceCount, kernel.wallReach) != Kernel::noWall;
}

__device__ float sumOver(int teamSize, float value) {
    for (int distance = teamSize / 2; distance > 0; distance /= 2) {
        value += __shfl_xor_sync(allLanes, value, distance);
    }
    return value;
}

__device__ glm::vec3 sumOver(int teamSize, glm::vec3 value) {
    return {sumOver(teamSize, value.x), sumOver(teamSize, value.y), sumOver(teamSize, value.z)};
}

/// The whole warp calls this. A team that is not `needed` repeats the work of another, and stores nothing.
__device__ __forceinline__ void kickTogether(Kernel& kernel, int teamSize, int slot, bool needed) {
    const int rank = static_cast<int>(threadIdx.x) & (teamSize - 1);
    Kernel::Room room;
    Kernel::Wetness wetness;
    const Kernel::Share part = kernel.survey(slot, room, wetness, rank, teamSize);
    const Kernel::Share solids{sumOver(teamSize, part.value), sumOver(teamSize, part.slope),
                               sumOver(teamSize, part.lever),
                               kernel.has(Kernel::movingSolids) ? sumOver(teamSize, part.sweep) : 0.0F};
    if (rank == 0 && needed) {
        kernel.advance(slot, room, wetness, solids);
    }
}

/// A warp draws its particles in runs of one for each team, since neighbours branch alike.
__device__ __forceinline__ void kickNearSolids(Kernel& kernel, Range range, Teams teams) {
    const int lane = static_cast<int>(threadIdx.x) % lanes;
    const int warp = static_cast<int>(blockIdx.x * warpsPerBlock + threadIdx.x / lanes);
    const int perWarp = lanes / teams.size;
    const int offset = (lane / perWarp * teams.blocks * warpsPerBlock + warp) * perWarp + lane % perWarp;
    const unsigned near = __ballot_sync(allLanes, offset < range.count && isNearSolid(kernel, range.first + offset));
    for (int done = 0; done < __popc(near); done += perWarp) {
        const int turn = done + lane / teams.size;
        const int drawer = static_cast<int>(__fns(near, 0, min(turn + 1, __popc(near))));
        kickTogether(kernel, teams.size, range.first + __shfl_sync(allLanes, offset, drawer), turn < __popc(near));
    }
}

/// A plain scene has no features, and their code is compiled out.
template <bool plain>
__global__ void __launch_bounds__(blockSize, plain ? blocksPerMultiprocessor : blocksPerMultiprocessor - 1)
    kickByTeam(Kernel kernel, Range range, Teams teams) {
    if constexpr (plain) {
        kernel.features = 0;
    }
    const int thread = (static_cast<int>(blockIdx.x) - teams.blocks) * blockSize + static_cast<int>(threadIdx.x);
    if (thread < 0) {
        kickNearSolids(kernel, range, teams);
    } else if (thread < range.count && !isNearSolid(kernel, range.first + thread)) {
        kernel.run(range.first + thread);
    }
}

} // namespace

void TunedForCuda<Kernel>::run(const Kernel& kernel, Range range, const CudaContext& context) {
    const int blocks = (range.count - 1) / blockSize + 1;
    // Large teams end sooner; small ones repeat less work, which counts once there is enough to fill the card.
    constexpr unsigned lanesToShare = 1 << 24;
    const int teamSize = static_cast<int>(std::bit_floor(lanesToShare / static_cast<unsigned>(range.count)));
    const Teams teams{kernel.wallCount > kernel.faceCount ? blocks : 0, std::clamp(teamSize, 4, lanes)};
    const auto schedule = kernel.features == 0 ? kickByTeam<true> : kickByTeam<false>;
    schedule<<<teams.blocks + blocks, blockSize, 0, static_cast<cudaStream_t>(context.stream)>>>(kernel, range, teams);
}

} // namespace spindrift
