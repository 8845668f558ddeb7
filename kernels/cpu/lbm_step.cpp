// A step that reads each cell once. A tile marches along z with the populations of three layers, a row of cells to
// each run of vector lanes.
#include "kernels/cpu/plain_schedule.hpp"
#include "kernels/lbm/schedules.hpp"

#include <algorithm>
#include <memory>

namespace spindrift {
namespace {

namespace lbm = kernels::lbm;

/// With its rim, a tile's populations fill about half a megabyte.
constexpr int mostColumns = 128;
constexpr int mostRows = 12;
constexpr int mostLayers = 32;
constexpr int rowLength = mostColumns + 16;

template <class Kernel>
class Tile {
public:
    using real = Kernel::Real;
    /// Each pair's two populations, and last the resting one. The first column is the rim's.
    using Row = std::array<std::array<real, rowLength>, 2 * Kernel::pairCount + 1>;
    using Layers = std::array<std::array<Row, mostRows + 2>, 3>;

    FOR_EACH_VECTOR_WIDTH static void expandRow(Kernel kernel, int firstIndex, int count, int firstColumn, Row& row) {
        dropChecks(kernel);
        lbm::fixFeatures(kernel, 0);
#pragma GCC ivdep // NOLINT(clang-diagnostic-unknown-pragmas)
        for (int cell = 0; cell < count; ++cell) {
            expand(kernel.unpacked(kernel.storedAt(firstIndex + cell)), firstColumn + cell, row);
        }
    }

    FLATTENED static void expandGhost(Kernel& kernel, glm::ivec3 cell, int column, Row& row) {
        expand(kernel.momentsAt(cell), column, row);
    }

    /// `around` has the rows of a cell's neighbours, by z and y.
    FOR_EACH_VECTOR_WIDTH static void finishRow(Kernel kernel, int firstIndex, int count,
                                                std::array<std::array<const Row*, 3>, 3> around) {
        dropChecks(kernel);
        lbm::fixFeatures(kernel, 0);
#pragma GCC ivdep // NOLINT(clang-diagnostic-unknown-pragmas)
        for (int cell = 0; cell < count; ++cell) {
            const auto arrivals = [&](int pair) {
                const glm::ivec3 c = Kernel::headingOf(pair);
                return typename Kernel::vec2((*around[1 - c.z][1 - c.y])[2 * pair][cell + 1 - c.x],
                                             (*around[1 + c.z][1 + c.y])[2 * pair + 1][cell + 1 + c.x]);
            };
            const auto family = [&](int first) {
                return Kernel::familyOf(arrivals(first), arrivals(first + 1), arrivals(first + 2));
            };
            lbm::finishCell(kernel, firstIndex + cell,
                            Kernel::sumsOf(around[1][1]->back()[cell + 1], family(0), family(3), family(6)),
                            kernel.storedAt(firstIndex + cell).lastWord);
        }
    }

    FLATTENED static void stepSlots(Kernel kernel, Range slots, Range cells) {
        dropChecks(kernel);
        lbm::fixFeatures(kernel, kernel.features & Kernel::flatLattice);
        for (int slot = slots.first; slot < slots.first + slots.count; ++slot) {
            lbm::stepSlot(kernel, slot, cells);
        }
    }

    static void march(Kernel kernel, glm::ivec3 low, glm::ivec3 high, Layers& layers) {
        const int rim = kernel.has(Kernel::flatLattice) ? 0 : 1;
        const auto rowAt = [&](int y, int z) -> Row& { return layers[(z + 3) % 3][rim * (y - low.y + 1)]; };
        for (int z = low.z - 1; z <= high.z; ++z) {
            for (int y = low.y - rim; y < high.y + rim; ++y) {
                fill(kernel, {low.x, y, z}, high.x, rowAt(y, z));
            }
            for (int y = low.y; y < high.y && z > low.z; ++y) {
                const auto rowsIn = [&](int layer) {
                    return std::array<const Row*, 3>{&rowAt(y - 1, layer), &rowAt(y, layer), &rowAt(y + 1, layer)};
                };
                finishRow(kernel, Kernel::indexIn(kernel.cells, {low.x, y, z - 1}), high.x - low.x,
                          {rowsIn(z - 2), rowsIn(z - 1), rowsIn(z)});
            }
        }
    }

private:
    static void expand(const Kernel::Moments& moments, int column, Row& row) {
        const typename Kernel::Populations populations = Kernel::populationsOf(moments);
#pragma GCC unroll 9
        for (int pair = 0; pair < Kernel::pairCount; ++pair) {
            row[2 * pair][column] = Kernel::pairOf(populations, pair).x;
            row[2 * pair + 1][column] = Kernel::pairOf(populations, pair).y;
        }
        row.back()[column] = populations.resting;
    }

    static void fill(Kernel& kernel, glm::ivec3 first, int end, Row& row) {
        const int count = end - first.x;
        const bool isGhost = kernel.isBeyond(first);
        if (!isGhost) {
            expandRow(kernel, Kernel::indexIn(kernel.cells, kernel.fitted(first, kernel.cells)), count, 1, row);
        }
        for (int column = 0; column <= count + 1; column += isGhost ? 1 : count + 1) {
            expandGhost(kernel, first + glm::ivec3(column - 1, 0, 0), column, row);
        }
    }
};

} // namespace

template <lbm::Step Kernel>
void TunedForCpu<Kernel>::run(const Kernel& kernel, Range range, const CpuContext& context) {
    const Range layers = lbm::layersIn(range, kernel.cells);
    const glm::ivec3 origin(0, 0, layers.first);
    const glm::ivec3 whole(kernel.cells.x, kernel.cells.y, layers.count);
    const glm::ivec3 size(mostColumns, mostRows, mostLayers);
    const glm::ivec3 tiles = (whole + size - 1) / size;
    context.parallelFor({0, tiles.x * tiles.y * tiles.z}, 1, [&](Range piece) {
        thread_local const auto populations = std::make_unique<typename Tile<Kernel>::Layers>();
        for (int tile = piece.first; tile < piece.first + piece.count; ++tile) {
            const glm::ivec3 low = Kernel::placeIn(tiles, tile) * size;
            Tile<Kernel>::march(kernel, origin + low, origin + min(low + size, whole), *populations);
        }
    });
    const int area = whole.x * whole.y;
    context.parallelFor({0, kernel.slotCount}, 128, [&](Range slots) {
        Tile<Kernel>::stepSlots(kernel, slots, {layers.first * area, layers.count * area});
    });
}

template struct TunedForCpu<lbm::StepNarrow<float>>;
template struct TunedForCpu<lbm::StepWide<float>>;
template struct TunedForCpu<lbm::StepNarrow<double>>;
template struct TunedForCpu<lbm::StepWide<double>>;

} // namespace spindrift
