// A staggered grid among solids, with its pressure: what the grid and flip solvers share.
#pragma once

#include "kernels/grid/kernels.hpp"
#include "sim/solvers/grid/setup.hpp"
#include "sim/solvers/runaway.hpp"
#include "sim/solvers/surroundings.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <utility>

namespace spindrift {

template <class real>
struct CutGrid {
    using vec4 = glm::vec<4, real>;
    using Field = Buffer<vec4>;

    /// A link is two cells long, and starts half a cell from its node's centre.
    static constexpr double reachInCells = 3;

    /// Driven motions are sampled at that interval. Throws InputError.
    CutGrid(const Scene& scene, Device& device, double motionInterval)
        : scene(scene), device(device), box(scene.domain),
          surroundings(scene, device, reachInCells * std::max(box.pitch.x, box.pitch.z), motionInterval, HUGE_VAL) {
        requireFewSolids(scene);
    }

    [[nodiscard]] bool hasSolids() const { return !scene.solids.empty(); }
    [[nodiscard]] bool solidsMove() const { return surroundings.bodies().movingCount() > 0; }

    void start(bool isEmptyBox) {
        surroundings.start();
        pressure = std::make_unique<PressureSolver<real>>(device, box, isEmptyBox);
        cuts = device.allocate<int>(hasSolids() ? box.nodeCount() : 0);
        noCuts_ = device.allocate<int>(1);
    }

    /// A kernel with its part of nodes.glsl, and of pressures.glsl if it has that.
    template <class Kernel>
    [[nodiscard]] Kernel kernel() {
        Kernel made;
        surroundings.bindWalls(made, surroundings.states);
        made.cells = box.cells;
        made.nodes = box.nodes;
        made.pitch = box.pitch;
        made.lowKinds = box.kindsOf(scene.domain, false);
        made.highKinds = box.kindsOf(scene.domain, true);
        made.hasSolids = hasSolids() ? 1 : 0;
        made.cuts = cuts;
        if constexpr (requires { made.pressures; }) {
            made.pressures = pressure->solution();
        }
        return made;
    }

    /// For a kernel with grid/sampling.glsl.
    [[nodiscard]] Field uploadProbes(const std::vector<Probe>& probes) const {
        return device.upload(centeredProbes<real>(probes, scene.domain));
    }

    /// With the solids where they are now.
    void cut() {
        auto cut = kernel<kernels::grid::Cut<real>>();
        cut.cuts = noCuts_;
        cut.nextCuts = cuts;
        device.launch(cut, cuts.size());
    }

    /// Has a kernel with grid/rows.glsl write the pressure's matrix.
    template <class Kernel>
    void pose(Kernel rows) {
        const typename PressureSolver<real>::Matrix& matrix = pressure->matrix();
        rows.innerWeight = box.weights();
        rows.weightsX = matrix.weightsX;
        rows.weightsY = matrix.weightsY;
        rows.weightsZ = matrix.weightsZ;
        rows.anchors = matrix.anchors;
        device.launch(rows, box.quadCount());
        pressure->prepare();
    }

    /// For a step of `dt`. Below what rounding leaves of the fastest flow that it allows, a closed pocket has no
    /// solution.
    Convergence solve(double dt, Tolerance tolerance) {
        tolerance.floor = 0.25 * static_cast<double>(std::numeric_limits<real>::epsilon()) * box.scale() / (dt * dt);
        return pressure->solve(tolerance);
    }

    [[noreturn]] void blowUp(std::int64_t step, double time, glm::dvec3 fastest, const std::string& reason) const {
        throw BlowUp(fmt::format("{}, fastest at [{:.4g}, {:.4g}, {:.4g}]: {}", blownUpAt(scene, step, time), fastest.x,
                                 fastest.y, fastest.z, reason));
    }

    const Scene& scene;
    Device& device;
    NodeBox box;
    Surroundings<real> surroundings;
    std::unique_ptr<PressureSolver<real>> pressure;
    Buffer<int> cuts;

private:
    Buffer<int> noCuts_; ///< No kernel may have its output for an input.
};

/// Why a solve that did not reach its tolerance stops the run.
inline std::string describeFailure(const Convergence& result, double wanted) {
    return fmt::format("after {} iterations the pressure's residual is {:.3g} of what it was, not {:g}. Does fluid "
                       "flow into a space that solids close off?",
                       result.iterations, result.reduction, wanted);
}

} // namespace spindrift
