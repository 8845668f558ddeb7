#include "sim/solvers/lbm/first_flow.hpp"

#include "sim/solvers/grid/grid_solver.hpp"
#include "spindrift/errors.hpp"

#include <tbb/parallel_for.h>

namespace spindrift {
namespace {

/// On the grid, and in each batch of given velocities. On a large lattice both then take less memory than the moments.
constexpr int mostCells = 1 << 21;

Scene forGrid(const Lattice& lattice) {
    Scene scene = lattice.scene;
    scene.solver = "grid";
    Domain& domain = scene.domain;
    const double excess = std::max(static_cast<double>(lattice.box.count()) / mostCells, 1.0);
    const glm::ivec3 cells = lattice.box.cells;
    const int fewest = std::min({cells.x, domain.flat ? cells.x : cells.y, cells.z});
    domain.spacing = lattice.pitch() * std::min(std::pow(excess, 1.0 / domain.dimensions()), 0.5 * fewest);
    return scene;
}

/// Nothing if the grid is too coarse for an opening that the flow needs.
std::vector<CellState> solveOnGrid(std::unique_ptr<Solver> solver, bool isCoarser) {
    try {
        solver->start();
    } catch (const BlowUp&) {
        if (isCoarser) {
            return {};
        }
        throw;
    }
    return solver->cells();
}

template <class real>
std::vector<glm::vec<4, real>> givenVelocities(const Lattice& lattice, Range cells) {
    constexpr int grain = 1 << 14; // Parsing the formulas is then a small part.
    std::vector<glm::vec<4, real>> values(static_cast<std::size_t>(cells.count));
    tbb::parallel_for(tbb::blocked_range(0, cells.count, grain), [&](const tbb::blocked_range<int>& piece) {
        FirstVelocity velocity(lattice.scene);
        for (int offset = piece.begin(); offset < piece.end(); ++offset) {
            const glm::dvec3 center = lattice.box.centerOf(lattice.cellAt(cells.first + offset));
            values[offset] = glm::dvec4(velocity(center, 0), velocity(center, 1), velocity(center, 2), 0);
        }
    });
    return values;
}

template <class real, class Kernel>
void writeWith(Kernel start, const FirstFlow& flow, LbmContext<real>& context) {
    using vec4 = glm::vec<4, real>;
    const Buffer<vec4> corrections = context.device.upload(std::vector<vec4>(std::from_range, flow.corrections));
    start.coarseCells = flow.cells;
    start.coarsePitch = flow.pitch;
    start.corrections = corrections;
    const bool isUniform = FirstVelocity(context.scene).isUniform();
    const Range own = context.lattice.ownCells();
    for (int first = own.first; first < own.first + own.count;) {
        const Range cells{first, std::min(own.first + own.count - first, isUniform ? own.count : mostCells)};
        const Buffer<vec4> given =
            context.device.upload(givenVelocities<real>(context.lattice, isUniform ? Range{0, 1} : cells));
        start.firstGiven = isUniform ? -1 : first;
        start.given = given;
        context.write(start, cells);
        context.device.finish();
        first += cells.count;
    }
}

} // namespace

FirstFlow::FirstFlow(const Lattice& lattice, Device& device)
    : scene_(forGrid(lattice)), isCoarser_(scene_.domain.spacing > lattice.pitch()),
      solver_(lattice.speed > 0 ? makeGridSolver(scene_, device) : nullptr) {}

void FirstFlow::solve() {
    const std::vector<CellState> solved =
        solver_ ? solveOnGrid(std::move(solver_), isCoarser_) : std::vector<CellState>();
    if (solved.empty()) {
        return;
    }
    const NodeBox box(scene_.domain);
    const std::vector<glm::dvec4> given = firstVelocities<double>(scene_, box);
    cells = box.cells;
    pitch = box.pitch;
    corrections.clear();
    for (const CellState& cell : solved) {
        const glm::ivec3 at = placeIn(cells, static_cast<int>(corrections.size()));
        corrections.emplace_back(cell.velocity - box.velocityIn(at, given), cell.pressure / scene_.fluid.density);
        topSpeed = std::max(topSpeed, length(cell.velocity));
        topPressure = std::max(topPressure, std::abs(corrections.back().w));
    }
}

template <class real>
void FirstFlow::write(LbmContext<real>& context) const {
    if (context.lattice.isNarrow) {
        writeWith(context.template kernel<kernels::lbm::StartNarrow>(), *this, context);
    } else {
        writeWith(context.template kernel<kernels::lbm::StartWide>(), *this, context);
    }
}

template void FirstFlow::write(LbmContext<float>&) const;
template void FirstFlow::write(LbmContext<double>&) const;

} // namespace spindrift
