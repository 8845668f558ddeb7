// All-pairs gravity with each pair computed once, a block to each pair of tiles.
//
// A lane holds several bodies of the first tile in registers. The second tile's bodies go round the warp, each with the
// sum of its reactions. The sums meet in fixed point, so the order of the blocks cannot change the result.
#include "kernels/particles/kernels.hpp"

namespace spindrift {
namespace {

using Kernel = kernels::particles::Gravitate<float>;
using glm::vec3;
using glm::vec4;

constexpr int lanes = 32;
constexpr unsigned allLanes = 0xffffffff;
constexpr int held = 8;
constexpr int blockSize = Kernel::tileSize / held;
constexpr int blocksPerMultiprocessor = 5;
constexpr int fewestTiles = 8; // With fewer, most multiprocessors would have no block.
constexpr float unitsInStrongestPull = 0x1p62F;

__device__ long long* sumsOf(Kernel& kernel, int axis) {
    return reinterpret_cast<long long*>(kernel.scratch.data) + static_cast<std::size_t>(axis) * kernel.bodyCount;
}

__device__ void accumulate(Kernel& kernel, int body, vec3 pull) {
    const vec3 units = pull / kernel.strongestPull * unitsInStrongestPull;
    if (body < kernel.bodyCount) {
        atomicAdd(reinterpret_cast<unsigned long long*>(sumsOf(kernel, 0) + body), __float2ll_rn(units.x));
        atomicAdd(reinterpret_cast<unsigned long long*>(sumsOf(kernel, 1) + body), __float2ll_rn(units.y));
        atomicAdd(reinterpret_cast<unsigned long long*>(sumsOf(kernel, 2) + body), __float2ll_rn(units.z));
    }
}

/// The last tile is filled up with bodies of no mass.
__device__ vec4 bodyAt(Kernel& kernel, int body) {
    return body < kernel.bodyCount ? load(kernel.masses, body) : vec4(0);
}

__global__ void __launch_bounds__(blockSize, blocksPerMultiprocessor) pairTiles(Kernel kernel) {
    __shared__ float4 others[Kernel::tileSize / lanes][2 * lanes]; // Each row stands twice, so no index wraps.
    const int thread = static_cast<int>(threadIdx.x);
    const int lane = thread % lanes;
    const int ringDistance = kernel.firstDistance + static_cast<int>(blockIdx.y);
    const int tile = static_cast<int>(blockIdx.x);
    const int otherTile = kernel.tileAt(tile, ringDistance, false);
    const bool reacts = kernel.tileAt(tile, ringDistance, true) >= 0; // Or else the other tile's block comes here.
    vec4 bodies[held];
    vec3 pulls[held];
#pragma unroll
    for (int body = 0; body < held; ++body) {
        const int offset = body * blockSize + thread;
        bodies[body] = bodyAt(kernel, tile * Kernel::tileSize + offset);
        pulls[body] = vec3(0);
        const vec4 other = bodyAt(kernel, otherTile * Kernel::tileSize + offset);
        others[offset / lanes][lane] = others[offset / lanes][lanes + lane] = {other.x, other.y, other.z, other.w};
    }
    __syncthreads();
    for (int row = 0; row < Kernel::tileSize / lanes; ++row) {
        vec3 reaction(0);
#pragma unroll 4
        for (int turn = 0; turn < lanes; ++turn) {
            const float4 other = others[row][lane + turn];
#pragma unroll
            for (int body = 0; body < held; ++body) {
                const vec3 apart = vec3(other.x, other.y, other.z) - vec3(bodies[body]);
                const float scale = Kernel::softInverseCube(apart, kernel.squaredSoftening);
                pulls[body] += (scale * other.w) * apart;
                reaction -= (scale * bodies[body].w) * apart;
            }
            reaction = {__shfl_sync(allLanes, reaction.x, lane + 1), __shfl_sync(allLanes, reaction.y, lane + 1),
                        __shfl_sync(allLanes, reaction.z, lane + 1)};
        }
        if (reacts) {
            accumulate(kernel, otherTile * Kernel::tileSize + row * lanes + lane, reaction);
        }
    }
#pragma unroll
    for (int body = 0; body < held; ++body) {
        accumulate(kernel, tile * Kernel::tileSize + body * blockSize + thread, pulls[body]);
    }
}

__global__ void collectSums(Kernel kernel) {
    const int body = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (body < kernel.bodyCount) {
        vec4 pull = load(kernel.pulls, body);
#pragma unroll
        for (int axis = 0; axis < 3; ++axis) {
            pull[axis] += __ll2float_rn(sumsOf(kernel, axis)[body]) / unitsInStrongestPull * kernel.strongestPull;
            sumsOf(kernel, axis)[body] = 0;
        }
        store(kernel.pulls, body, pull);
    }
}

} // namespace

void TunedForCuda<Kernel>::run(const Kernel& kernel, Range range, const CudaContext& context) {
    const int tiles = Kernel(kernel).tileCount();
    if (tiles < fewestTiles || range.count != kernel.bodyCount) {
        return runPlainOnCuda(kernel, range, context);
    }
    const auto stream = static_cast<cudaStream_t>(context.stream);
    pairTiles<<<dim3(tiles, kernel.endDistance - kernel.firstDistance), blockSize, 0, stream>>>(kernel);
    collectSums<<<tiles, Kernel::tileSize, 0, stream>>>(kernel);
}

} // namespace spindrift
