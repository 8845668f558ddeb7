// What the parts of the flip solver share, and how it is bound to their kernels.
#pragma once

#include "kernels/flip/kernels.hpp"
#include "sim/solvers/flip/setup.hpp"
#include "sim/solvers/grid/cut_grid.hpp"
#include "sim/solvers/host_clock.hpp"

namespace spindrift {

/// The host chooses each step, in the ticks of kernels/common/clock.glsl, since it waits for the pressure anyway.
struct FlipClock {
    std::int64_t ticks = 0; ///< at the end of the last step
    std::int64_t lastTicks = 0;
    std::int64_t nextTicks = 0;
    std::int64_t steps = 0;
    std::int64_t iterations = 0;
    std::int64_t particles = 0; ///< They fill the first slots. Only emitters keep it up to date.
    std::int64_t emitted = 0;
    std::int64_t refused = 0;
};

/// The particles. Both ends of the last step are in the same order.
template <class real>
struct FlipBuffers {
    Buffer<glm::vec<4, real>> places, motions, lastPlaces, lastMotions, firstGradients, secondGradients;
    Buffer<int> ids, keys, sortedKeys, order;
    Buffer<real> terms;

    /// Calls visit(name, buffer, isState). Allocation, the memory estimate, the hash and snapshots all use this.
    template <class Visit>
    void forEach(const Visit& visit) {
        visit("places", places, true);
        visit("motions", motions, true);
        visit("last_places", lastPlaces, true);
        visit("last_motions", lastMotions, true);
        visit("first_gradients", firstGradients, true);
        visit("second_gradients", secondGradients, true);
        visit("ids", ids, true);
        visit("keys", keys, false);
        visit("sorted_keys", sortedKeys, false);
        visit("order", order, false);
        visit("terms", terms, false);
    }
};

/// It is a leapfrog: positions are at the ends of the steps, and a kick takes the velocities from the middle of one
/// step to that of the next.
template <class real>
struct FlipContext : CutGrid<real> {
    FlipContext(const Scene& scene, Device& device, const FlipScales& scales)
        : CutGrid<real>(scene, device, scales.longestStep), scales(scales), clock(device) {}

    [[nodiscard]] double secondsOf(std::int64_t ticks) const {
        return static_cast<double>(ticks) * scales.longestStep / kernels::Clock::longestStepTicks;
    }
    [[nodiscard]] double kick() const { return secondsOf(clock.lastTicks + clock.nextTicks) / 2; }
    /// How far through the last kick the velocities are at a moment within the last step. It is negative before it.
    [[nodiscard]] double kickBlend(double blend) const { return (blend - 0.5) * secondsOf(clock.lastTicks) / kick(); }

    /// Tells the kernels a time and the step that led to it. The next is one tick, so a frame is sampled at that time.
    void showClock(std::int64_t ticks, std::int64_t last) {
        const glm::ivec4 shown(ticks % (1 << kernels::Clock::lowTickBits), 0, 0, 1 | (last << 16));
        this->device.write(shownClock, &shown);
    }

    /// A kernel at the end of the last step, with its parts of frame.glsl and shares.glsl if it has them.
    template <template <class> class Kernel>
    [[nodiscard]] Kernel<real> kernelNow() {
        auto made = this->template kernel<Kernel<real>>();
        made.bodyStates = sweeps;
        if constexpr (requires { made.clockState; }) {
            this->surroundings.bindFrame(made, shownClock);
        }
        if constexpr (requires { made.gathered; }) {
            made.gathered = gathered;
        }
        return made;
    }

    FlipScales scales;
    HostClock<FlipClock> clock;
    FlipBuffers<real> buffers;
    CutGrid<real>::Field gathered, velocities;
    CutGrid<real>::Field sweeps; ///< the bodies where they are, with their mean velocities in the next step
    Buffer<int> cellStarts, count;
    Buffer<real> total;
    Buffer<glm::ivec4> shownClock;
};

} // namespace spindrift
