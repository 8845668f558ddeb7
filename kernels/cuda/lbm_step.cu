// A step that reads each cell once. A block is a tile of a layer, with a rim that only gives, and marches along z.
// Populations cross x by shuffles, y through shared memory and z in registers, and are summed as they go.
#include "kernels/lbm/schedules.hpp"

#include <algorithm>

namespace spindrift {
namespace {

namespace lbm = kernels::lbm;

constexpr int lanes = 32;
constexpr unsigned allLanes = 0xffffffff;
constexpr int plainBlock = 128;

/// Sums over the three populations that differ in their x alone: times 1, cx and cx^2.
struct Row {
    float all;
    float odd;
    float even;
};

/// Takes what a cell sends along +x and -x, and gives what it gets.
__device__ __forceinline__ Row acrossX(float forward, float staying, float backward) {
    const float fromBehind = __shfl_up_sync(allLanes, forward, 1);
    const float fromAhead = __shfl_down_sync(allLanes, backward, 1);
    return {fromBehind + fromAhead + staying, fromBehind - fromAhead, fromBehind + fromAhead};
}

/// The same over the five populations that cross to another layer, and times cy and cy^2.
struct Sheet {
    Row x;
    float oddY;
    float evenY;
};

__device__ __forceinline__ Sheet sheetOf(Row row, float fromBehind, float fromAhead) {
    const float both = fromBehind + fromAhead;
    return {{row.all + both, row.odd, row.even}, fromBehind - fromAhead, both};
}

template <int heading, class Sums>
__device__ __forceinline__ void add(Sums& sums, const Sheet& sheet) {
    constexpr auto sign = static_cast<float>(heading);
    sums.density += sheet.x.all;
    sums.momentum += glm::vec3(sheet.x.odd, sheet.oddY, sign * sheet.x.all);
    sums.squares += glm::vec3(sheet.x.even, sheet.evenY, sheet.x.all);
    sums.products.x += sign * sheet.oddY;
    sums.products.y += sign * sheet.x.odd;
}

/// What a thread's row gives the rows on either side in one turn. A spare row at each end saves the rim a test.
template <int rows>
struct Exchange {
    std::array<std::array<float4, lanes>, rows + 2> forward, backward; ///< a Row, and in w what goes up
    std::array<std::array<float, lanes>, rows + 2> forwardDown, backwardDown;
};

/// The strips of `rows - 2` rows lie end to end, each with its two ghost columns, so tiles fit any width.
/// A multiprocessor holds so many `blocks`.
template <int rows, int blocks, class Kernel>
__global__ void __launch_bounds__(lanes* rows, blocks) march(Kernel kernel, Range layers, int depth) {
    extern __shared__ float4 shared[];
    auto* exchanges = reinterpret_cast<Exchange<rows>*>(shared);
    lbm::fixFeatures(kernel, 0);
    const glm::ivec3 cells = kernel.cells;
    const auto lane = static_cast<int>(threadIdx.x);
    const auto row = static_cast<int>(threadIdx.y);
    const int place = static_cast<int>(blockIdx.x) * (lanes - 2) + lane;
    const int x = place % (cells.x + 2) - 1;
    const int y = min(place / (cells.x + 2) * (rows - 2) + row - 1, cells.y);
    const int first = layers.first + static_cast<int>(blockIdx.y) * depth;
    const int end = min(first + depth, layers.first + layers.count);
    const bool isOurs =
        lane > 0 && lane < lanes - 1 && row > 0 && row < rows - 1 && x >= 0 && x < cells.x && y < cells.y;
    const bool isGhost = kernel.isBeyond({x, y, 0});
    const bool wraps = kernel.lowKinds.z == Kernel::periodicKind;
    const int area = cells.x * cells.y;
    const int column = kernel.indexIn(cells, kernel.fitted({x, y, 0}, cells));
    const int top = kernel.fitted({0, 0, end}, cells).z;

    typename Kernel::Stored next = kernel.storedAt(column + area * kernel.fitted({0, 0, first - 1}, cells).z);
    typename Kernel::Sums below{}; // of the layer below, which lacks what comes down
    Sheet rising{};
    int lastWordBelow = 0;
    const auto takeLayer = [&](int z, Exchange<rows>& exchange) {
        typename Kernel::Moments moments = kernel.unpacked(next);
        const int lastWord = next.lastWord;
        next = kernel.storedAt(column + area * (z + 1 < end ? z + 1 : top));
        if (isGhost || (!wraps && static_cast<unsigned>(z) >= static_cast<unsigned>(cells.z))) [[unlikely]] {
            moments = kernel.ghostOf(moments, {x, y, z});
        }
        const typename Kernel::Populations own = kernel.populationsOf(moments);
        const auto pair = [&](int index) { return kernel.pairOf(own, index); };
        const Row level = acrossX(pair(0).x, own.resting, pair(0).y);
        const Row forward = acrossX(pair(5).x, pair(1).x, pair(8).y);
        const Row backward = acrossX(pair(8).x, pair(1).y, pair(5).y);
        const Row up = acrossX(pair(4).x, pair(2).x, pair(7).x);
        const Row down = acrossX(pair(7).y, pair(2).y, pair(4).y);

        exchange.forward[row + 1][lane] = {forward.all, forward.odd, forward.even, pair(3).x};
        exchange.backward[row + 1][lane] = {backward.all, backward.odd, backward.even, pair(6).y};
        exchange.forwardDown[row + 1][lane] = pair(6).x;
        exchange.backwardDown[row + 1][lane] = pair(3).y;
        __syncthreads();
        if (isOurs && z > first && z <= end) {
            add<-1>(below, sheetOf(down, exchange.forwardDown[row][lane], exchange.backwardDown[row + 2][lane]));
            lbm::finishCell(kernel, column + area * (z - 1), below, lastWordBelow);
        }
        const float4 fromBehind = exchange.forward[row][lane];
        const float4 fromAhead = exchange.backward[row + 2][lane];
        const float sideways = fromBehind.x + fromAhead.x;
        below = {level.all + sideways,
                 {level.odd + fromBehind.y + fromAhead.y, fromBehind.x - fromAhead.x, -0.0F},
                 {level.even + fromBehind.z + fromAhead.z, sideways, -0.0F},
                 {-0.0F, -0.0F, fromBehind.y - fromAhead.y}};
        add<1>(below, rising);
        rising = sheetOf(up, fromBehind.w, fromAhead.w);
        lastWordBelow = lastWord;
    };
#pragma unroll 1
    for (int z = first - 1; z <= end; z += 2) {
        takeLayer(z, exchanges[0]);
        takeLayer(z + 1, exchanges[1]);
    }
}

template <class Kernel>
__global__ void __launch_bounds__(plainBlock) stepBand(Kernel kernel, Range cells) {
    lbm::fixFeatures(kernel, 0);
    if (const auto slot = static_cast<int>(blockIdx.x * plainBlock + threadIdx.x); slot < kernel.slotCount) {
        lbm::stepSlot(kernel, slot, cells);
    }
}

template <class Kernel>
__global__ void __launch_bounds__(plainBlock) stepFlat(Kernel kernel, Range cells) {
    lbm::fixFeatures(kernel, Kernel::flatLattice);
    if (const auto offset = static_cast<int>(blockIdx.x * plainBlock + threadIdx.x); offset < cells.count) {
        kernel.run(cells.first + offset);
    }
}

int divideUp(int count, int size) {
    return (count - 1) / size + 1;
}

/// A deep march wastes less on its two ends, and a shallow one leaves less of the card idle in the last wave. The
/// layers that are left over make short marches, which fill the gaps of that wave.
int bestDepth(int layers, int tiles, int blocksAtOnce) {
    // Neighbouring tiles share their rims in the cache only while they keep abreast, as they do within one wave.
    const int deepest = tiles <= blocksAtOnce ? 256 : 64;
    const auto turnsFor = [](int depth) { return depth + 2 + depth % 2; };
    const auto cost = [&](int depth) {
        const int deep = tiles * (layers / depth);
        const int waves = divideUp(deep, blocksAtOnce);
        const int shortTurns = turnsFor(layers % depth);
        const int fitting = (waves * blocksAtOnce - deep) * (turnsFor(depth) / shortTurns);
        const int late = layers % depth == 0 ? 0 : std::max(tiles - fitting, 0);
        return waves * turnsFor(depth) + (late + blocksAtOnce - 1) / blocksAtOnce * shortTurns;
    };
    int best = 1;
    for (int depth = 2; depth <= std::min(layers, deepest); ++depth) {
        best = cost(depth) < cost(best) ? depth : best;
    }
    return best;
}

template <int rows, int blocks, class Kernel>
void launchMarch(const Kernel& kernel, Range layers, const CudaContext& context) {
    const int tiles = divideUp((kernel.cells.x + 2) * divideUp(kernel.cells.y, rows - 2) - 2, lanes - 2);
    const int depth = bestDepth(layers.count, tiles, context.multiprocessors * blocks);
    constexpr int bytes = 2 * sizeof(Exchange<rows>);
    cudaFuncSetAttribute(march<rows, blocks, Kernel>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
    march<rows, blocks><<<dim3(tiles, divideUp(layers.count, depth)), dim3(lanes, rows), bytes,
                          static_cast<cudaStream_t>(context.stream)>>>(kernel, layers, depth);
}

} // namespace

template <lbm::Step Kernel>
void TunedForCuda<Kernel>::run(const Kernel& kernel, Range range, const CudaContext& context) {
    const auto stream = static_cast<cudaStream_t>(context.stream);
    if ((kernel.features & Kernel::flatLattice) != 0) {
        stepFlat<<<divideUp(range.count, plainBlock), plainBlock, 0, stream>>>(kernel, range);
        return;
    }
    const Range layers = lbm::layersIn(range, kernel.cells);
    if (layers.count == 0) {
        return;
    }
    // 16 bits are bound by instructions, so a smaller rim and more registers pay. 32 are bound by memory.
    constexpr int tallRows = Kernel::isNarrow ? 28 : 16;
    if (context.sharedBytesPerBlock >= static_cast<int>(2 * sizeof(Exchange<tallRows>))) {
        launchMarch<tallRows, Kernel::isNarrow ? 1 : 2>(kernel, layers, context);
    } else {
        launchMarch<16, 2>(kernel, layers, context);
    }
    if (const int area = kernel.cells.x * kernel.cells.y; kernel.slotCount > 0) {
        stepBand<<<divideUp(kernel.slotCount, plainBlock), plainBlock, 0, stream>>>(
            kernel, Range{layers.first * area, layers.count * area});
    }
}

template struct TunedForCuda<lbm::StepNarrow<float>>;
template struct TunedForCuda<lbm::StepWide<float>>;

} // namespace spindrift
