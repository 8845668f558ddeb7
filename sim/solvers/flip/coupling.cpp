#include "sim/solvers/flip/coupling.hpp"

#include <bit>

namespace spindrift {
namespace {

constexpr std::size_t stateRows = kernels::Walls<double>::stateRows;
constexpr int mostRounds = 20;
constexpr double cellsPerLane = 8;
constexpr int fewestParts = 8;
constexpr int mostParts = 64;
/// How far the bodies' step may differ from the one that the pressure was solved for, in cells.
constexpr double mostMismatch = 1e-3;

/// How many times faster than by gravity a free body may be driven into a wall, by its buoyancy.
double buoyantFactor(const Scene& scene) {
    double factor = 1;
    for (const Solid& solid : scene.solids) {
        factor = std::max(factor, solid.density ? scene.fluid.density / *solid.density - 1 : 0);
    }
    return factor;
}

/// In cells a step. It must outrun what a resting body is given in each, which by gravity is a quarter.
double partingCells(const Scene& scene) {
    return 0.5 * std::max(1.0, buoyantFactor(scene) * fewestParts / mostParts);
}

Pose poseOf(glm::dvec4 turn) {
    return {glm::dquat(turn.w, turn.x, turn.y, turn.z)};
}

} // namespace

template <class real>
FlipCoupling<real>::FlipCoupling(FlipContext<real>& context)
    : context_(context), surroundings_(context.surroundings),
      parts_(static_cast<int>(std::bit_ceil(
          static_cast<unsigned>(std::min<double>(fewestParts * buoyantFactor(context.scene), mostParts))))),
      steps_(
          context.scene, context.device, surroundings_,
          std::pow(2 * largestBodyRadius(context.scene) / context.box.pitch.x + 5, context.scene.domain.dimensions()) /
              cellsPerLane,
          context.secondsOf(1), partingCells(context.scene) * context.box.pitch.x / context.scales.longestStep),
      roots_(6 * static_cast<std::size_t>(surroundings_.bodies().freeCount())), shares_(roots_.size()) {
    for (std::size_t number = 0; number < roots_.size(); ++number) {
        const Solid& solid = context.scene.solids[surroundings_.bodies().solids()[number / 6]];
        const glm::dmat3& inertia = solid.mass.inertia;
        const double density = solid.density.value_or(0);
        roots_[number] = std::sqrt(
            density * (number % 6 < 3 ? solid.mass.volume : (inertia[0].x + inertia[1].y + inertia[2].z) / 3));
        shares_[number] = density / (density + context.scene.fluid.density);
    }
}

template <class real>
void FlipCoupling<real>::start() {
    steps_.start();
    held_ = steps_.allocateLoads(surroundings_.bodies().freeCount());
    for (Buffer<vec4>* buffer : {&coming_, &spare_, &context_.sweeps}) {
        *buffer = context_.device.upload(context_.device.download(surroundings_.states));
    }
}

template <class real>
void FlipCoupling<real>::addState(std::vector<NamedBuffer>& named) {
    named.insert(named.end(), {{"bodies", &surroundings_.states},
                               {"last_bodies", &surroundings_.lastStates},
                               {"coming_bodies", &coming_},
                               {"sweeps", &context_.sweeps},
                               {"body_forces", &held_.forces},
                               {"body_moments", &held_.moments}});
}

template <class real>
void FlipCoupling<real>::arrive() {
    std::swap(surroundings_.states, surroundings_.lastStates);
    std::swap(surroundings_.states, coming_);
}

template <class real>
double FlipCoupling<real>::topSpeed() const {
    double speed = 0;
    if (context_.solidsMove()) {
        const std::vector<vec4> states = context_.device.download(surroundings_.states);
        for (std::size_t row = 0; const int solid : surroundings_.bodies().solids()) {
            speed = std::max(speed, length(glm::dvec3(states[row + 2])) +
                                        context_.scene.solids[solid].mass.radius * length(glm::dvec3(states[row + 3])));
            row += stateRows;
        }
    }
    return speed;
}

// The liquid's load and the weight come as one kick at the start, as they do for the particles.
template <class real>
void FlipCoupling<real>::sweep() {
    Device& device = context_.device;
    const FlipClock& clock = context_.clock;
    const int count = surroundings_.bodies().freeCount() > 0 ? parts_ : 1;
    const std::int64_t ticks = clock.nextTicks / count;
    device.copy(surroundings_.states, coming_);
    for (int part = 1; part <= count; ++part) {
        context_.showClock(clock.ticks + part * ticks, ticks);
        std::swap(coming_, spare_);
        steps_.step(context_.shownClock, spare_, coming_, held_,
                    part == 1 ? context_.kick() / context_.secondsOf(ticks) : 0);
    }
    context_.showClock(clock.ticks, 0);

    std::vector<vec4> sweeps = device.download(surroundings_.states);
    const std::vector<vec4> coming = device.download(coming_);
    const double dt = context_.secondsOf(clock.nextTicks);
    for (std::size_t row = 0; row < sweeps.size(); row += stateRows) {
        const Pose now = poseOf(sweeps[row + 1]);
        sweeps[row + 2] = glm::dvec4(coming[row] - sweeps[row]) / dt;
        sweeps[row + 3] = glm::dvec4(now.rotation * turnBetween(now, poseOf(coming[row + 1])) / dt, 0);
    }
    device.write(context_.sweeps, sweeps.data());
}

template <class real>
void FlipCoupling<real>::weigh(int bodies) {
    auto weigh = context_.template kernelNow<kernels::flip::Weigh>();
    weigh.viscosity = real(context_.scene.fluid.viscosity);
    steps_.weigh(weigh, bodies);
}

template <class real>
Anderson::Vector FlipCoupling<real>::read(const Loads& loads) const {
    const std::array rows{context_.device.download(loads.forces), context_.device.download(loads.moments)};
    Anderson::Vector numbers(roots_.size());
    for (std::size_t number = 0; number < numbers.size(); ++number) {
        numbers[number] = static_cast<double>(rows.at(number / 3 % 2)[number / 6][static_cast<int>(number % 3)]);
    }
    return numbers / roots_;
}

template <class real>
void FlipCoupling<real>::hold(const Anderson::Vector& scaled) {
    std::array<std::vector<vec4>, 2> rows;
    rows.fill(std::vector<vec4>(roots_.size() / 6, vec4(0)));
    for (std::size_t number = 0; number < scaled.size(); ++number) {
        rows.at(number / 3 % 2)[number / 6][static_cast<int>(number % 3)] = real(scaled[number] * roots_[number]);
    }
    context_.device.write(held_.forces, rows[0].data());
    context_.device.write(held_.moments, rows[1].data());
}

// Given the last step's load, a body that is lighter than the liquid which it moves would swing ever wider.
template <class real>
void FlipCoupling<real>::settle(const std::function<void()>& solve) {
    const int freeCount = surroundings_.bodies().freeCount();
    Anderson mixing;
    for (int round = 0; round < mostRounds; ++round) {
        if (context_.solidsMove()) {
            sweep();
        }
        solve();
        if (freeCount == 0) {
            return;
        }
        weigh(freeCount);
        const Anderson::Vector given = read(held_);
        const Anderson::Vector residual = shares_ * (read(steps_.totals()) - given);
        hold(mixing.next(given, residual));
        double acceleration = 0;
        for (std::size_t number = 0; number < residual.size(); ++number) {
            acceleration = std::max(acceleration, std::abs(residual[number]) / roots_[number - number % 6]);
        }
        if (acceleration * context_.kick() * context_.scales.longestStep < mostMismatch * context_.box.pitch.x) {
            return;
        }
    }
    hold(mixing.best());
    sweep();
    solve();
}

template <class real>
std::vector<SolidState> FlipCoupling<real>::solids(double blend, bool weighed) {
    std::vector<SolidState> solids = surroundings_.solidsAt(blend);
    if (weighed) {
        weigh(surroundings_.bodies().count());
        steps_.report(solids);
    }
    return solids;
}

template class FlipCoupling<float>;
template class FlipCoupling<double>;

} // namespace spindrift
