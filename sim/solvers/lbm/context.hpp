// What the parts of the lattice Boltzmann solver share, and how it is bound to their kernels.
#pragma once

#include "kernels/lbm/kernels.hpp"
#include "sim/solvers/host_clock.hpp"
#include "sim/solvers/lbm/band.hpp"
#include "sim/solvers/lbm/lattice.hpp"
#include "sim/solvers/surroundings.hpp"

namespace spindrift {

struct LbmClock {
    double from = 0; ///< of the last step
    double end = 0;
    double dt = 0;
    double unit = 1;        ///< of the newest moments' codes
    glm::dvec2 lastScale{}; ///< readScale for those before
    double source = 0;      ///< of density, in each step
    double meanDensity = 0; ///< when it was last measured
    double beatStart = 0;   ///< when the faces' formulas were last sampled
    double tracedUntil = 0;
    double averagedSeconds = 0;
    std::int64_t steps = 0;
};

/// The moments of every cell, in the buffers of one width. The others are empty.
template <class real>
struct MomentBuffers {
    void allocate(Device& device, int count, bool isNarrow) {
        codes = device.allocate<glm::ivec4>(isNarrow ? count : 0);
        lastCodes = device.allocate<int>(codes.size());
        flows = device.allocate<glm::vec<4, real>>(isNarrow ? 0 : count);
        stresses = device.allocate<glm::vec<4, real>>(flows.size());
        lastStresses = device.allocate<real>(flows.size());
    }

    std::array<RawBuffer*, 5> all() { return {&codes, &lastCodes, &flows, &stresses, &lastStresses}; }

    Buffer<glm::ivec4> codes;
    Buffer<int> lastCodes;
    Buffer<glm::vec<4, real>> flows, stresses;
    Buffer<real> lastStresses;
};

/// The two ends of the last step.
enum class Moment { Before, After };

template <class real>
struct LbmContext {
    using vec4 = glm::vec<4, real>;
    using Layout = kernels::lbm::StepNarrow<real>;

    static constexpr double reachInCells = 3;
    static constexpr double zeroCode = 1 << 15;

    LbmContext(const Scene& scene, Device& device, const Ranks& ranks)
        : scene(scene), device(device), ranks(ranks), lattice(scene, device.info().precision, ranks),
          surroundings(scene, device, reachInCells * lattice.pitch(), 0.1 * std::min(lattice.longestStep, 1.0),
                       HUGE_VAL),
          clock(device) {}

    [[nodiscard]] bool solidsMove() const { return surroundings.bodies().movingCount() > 0; }
    /// What makes m/s into cells a step.
    [[nodiscard]] double perSpeed() const { return clock.dt / lattice.pitch(); }
    [[nodiscard]] glm::dvec3 drive() const { return scene.drivingGravity() * clock.dt * perSpeed(); }

    [[nodiscard]] glm::dvec2 scaleOf(Moment moment) const {
        return moment == Moment::Before ? clock.lastScale : glm::dvec2(clock.unit);
    }

    /// A kernel with its part of lattice.glsl, and of the other shared files that it includes.
    template <template <class> class Kernel>
    [[nodiscard]] Kernel<real> kernel(Moment moment = Moment::After) const {
        Kernel<real> made;
        if constexpr (requires { made.wallShapes; }) {
            surroundings.bindWalls(made, surroundings.states);
        }
        bindLattice(made);
        if constexpr (requires { made.readScale; }) {
            const MomentBuffers<real>& source = moment == Moment::Before ? before : after;
            made.readScale = scaleOf(moment);
            made.readBias = real(zeroCode) * made.readScale;
            made.codes = source.codes;
            made.lastCodes = source.lastCodes;
            made.flows = source.flows;
            made.stresses = source.stresses;
            made.lastStresses = source.lastStresses;
        }
        if constexpr (requires { made.lowStarts; }) {
            made.lowStarts = {faceStarts[0], faceStarts[2], faceStarts[4]};
            made.highStarts = {faceStarts[1], faceStarts[3], faceStarts[5]};
        }
        if constexpr (requires { made.faceValues; }) {
            const NodeBox& box = lattice.box;
            made.grip = 2.0 / max(scene.domain.bounds.size() / box.pitch - glm::dvec3(box.cells - 1), 1.0);
            made.faceValues = faceValues;
        }
        if constexpr (requires { made.bodyStates; }) {
            made.bodyStates = surroundings.states;
        }
        if constexpr (requires { made.means; }) {
            made.means = means;
        }
        band.bind(made);
        return made;
    }

    /// Has a kernel write the newest moments.
    template <class Kernel>
    void write(Kernel kernel, Range cells) {
        if constexpr (requires { kernel.nextCodes; }) {
            constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
            const auto mixed = static_cast<std::uint64_t>(clock.steps) * golden;
            kernel.writeScale = real(1 / clock.unit);
            // The dither goes by a cell's index in the whole lattice.
            const auto firstHeld = static_cast<std::uint64_t>(lattice.layers.held().first) * lattice.layerArea();
            kernel.seed = static_cast<int>((((mixed ^ (mixed >> 32U)) * golden) >> 32U) + firstHeld);
            kernel.nextCodes = after.codes;
            kernel.nextLastCodes = after.lastCodes;
        } else {
            kernel.nextFlows = after.flows;
            kernel.nextStresses = after.stresses;
            kernel.nextLastStresses = after.lastStresses;
        }
        device.launch(kernel, cells);
    }

    const Scene& scene;
    Device& device;
    Ranks ranks;
    Lattice lattice;
    Surroundings<real> surroundings;
    HostClock<LbmClock> clock;
    MomentBuffers<real> before, after;
    Band band;
    std::array<int, 6> faceStarts{};
    Buffer<vec4> faceValues, means;

private:
    template <class Kernel>
    void bindLattice(Kernel& made) const {
        const NodeBox& box = lattice.box;
        made.features |= (solidsMove() ? Layout::movingSolids : 0) | (lattice.isNarrow ? Layout::narrowMoments : 0) |
                         (scene.domain.flat ? Layout::flatLattice : 0);
        const Layers& layers = lattice.layers;
        made.cells = lattice.heldCells();
        made.unheld = {layers.held().first, layers.total - layers.held().first - layers.held().count};
        made.ownLayers = layers.below() + glm::ivec2(0, layers.owned().count);
        made.pitch = box.pitch;
        made.lowKinds = box.kindsOf(scene.domain, false);
        made.highKinds = box.kindsOf(scene.domain, true);
        made.hasSolids = scene.solids.empty() ? 0 : 1;
        made.perSpeed = real(perSpeed());
        made.drive = glm::dvec4(drive(), clock.source);
    }
};

} // namespace spindrift
