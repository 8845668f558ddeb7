#include "sim/solvers/sph/coupling.hpp"

#include "kernels/bodies/kernels.hpp"
#include "kernels/sph/extra_kernels.hpp"

namespace spindrift {
namespace {

constexpr int partSumsPerBody = 128;
constexpr int stateRows = kernels::Walls<double>::stateRows;

} // namespace

// A team of lanes to each column of particles around the largest body, within a limit.
template <class real>
SphCoupling<real>::SphCoupling(SphContext<real>& context) : context_(context), surroundings_(context.surroundings) {
    constexpr double mostLanes = 1 << 15;
    double radius = 0;
    for (const int solid : surroundings_.bodies().solids()) {
        radius = std::max(radius, context.scene.solids[solid].mass.radius);
    }
    const double columns = std::pow(4 * (radius / context.constants.support + 1) + 1, context.constants.dimensions - 1);
    const double lanes = std::min(columns * kernels::sph::Weigh<real>::lanesPerColumn, mostLanes);
    lanes_ = partSumsPerBody * static_cast<int>(std::ceil(lanes / partSumsPerBody));
}

template <class real>
std::size_t SphCoupling<real>::deviceBytes() const {
    return 2 * sizeof(vec4) * surroundings_.bodies().solids().size() *
           static_cast<std::size_t>(lanes_ + partSumsPerBody);
}

template <class real>
void SphCoupling<real>::start() {
    const auto allocate = [&](int size) {
        return Loads{context_.device.template allocate<vec4>(size), context_.device.template allocate<vec4>(size)};
    };
    const BodyTable& bodies = surroundings_.bodies();
    parts_ = allocate(bodies.count() * lanes_);
    partSums_ = allocate(bodies.count() * partSumsPerBody);
    totals_ = allocate(bodies.count());
    contacts_ = allocate(bodies.freeCount() * surroundings_.walls().wallCount);
}

template <class real>
void SphCoupling<real>::step() {
    const BodyTable& bodies = surroundings_.bodies();
    if (bodies.movingCount() == 0) {
        return;
    }
    context_.device.copy(surroundings_.states, surroundings_.lastStates);
    weigh(bodies.freeCount());
    touch();
    kernels::bodies::Advance<real> advance;
    surroundings_.bindFrame(advance, context_.buffers.clock);
    surroundings_.bindBodyTable(advance);
    advance.bodyStates = surroundings_.lastStates;
    advance.secondsPerTick = real(context_.secondsPerTick());
    advance.wallCount = surroundings_.walls().wallCount;
    advance.drivenSamples = surroundings_.drivenSamples;
    advance.fluidForces = totals_.forces;
    advance.fluidMoments = totals_.moments;
    advance.contactForces = contacts_.forces;
    advance.contactMoments = contacts_.moments;
    advance.nextStates = surroundings_.states;
    context_.device.launch(advance, stateRows * bodies.movingCount());
}

template <class real>
void SphCoupling<real>::weigh(int bodies) {
    kernels::sph::Weigh<real> weigh;
    context_.bindWallTerms(weigh, surroundings_.lastStates);
    surroundings_.bindBodyTable(weigh);
    weigh.lanesPerBody = lanes_;
    weigh.restDensity = real(context_.scene.fluid.density);
    weigh.startMotions = context_.buffers.sortedMotions;
    weigh.endMotions = context_.buffers.motions;
    weigh.forces = parts_.forces;
    weigh.moments = parts_.moments;
    context_.device.launch(weigh, bodies * lanes_);
    fold(parts_, partSums_, bodies * partSumsPerBody, lanes_ / partSumsPerBody);
    fold(partSums_, totals_, bodies, partSumsPerBody);
}

template <class real>
void SphCoupling<real>::fold(const Loads& parts, Loads& sums, int count, int runLength) {
    kernels::bodies::FoldLoads<real> fold;
    fold.runLength = runLength;
    fold.forces = parts.forces;
    fold.moments = parts.moments;
    fold.forceSums = sums.forces;
    fold.momentSums = sums.moments;
    context_.device.launch(fold, count);
}

template <class real>
void SphCoupling<real>::touch() {
    kernels::bodies::Touch<real> touch;
    surroundings_.bindWalls(touch, surroundings_.lastStates);
    surroundings_.bindBodyTable(touch);
    touch.secondsPerTick = real(context_.secondsPerTick());
    touch.partingSpeed = real(0.02 * context_.constants.flowSpeed);
    touch.thinness = real(context_.scene.domain.spacing);
    touch.clockState = context_.buffers.clock;
    touch.forces = contacts_.forces;
    touch.moments = contacts_.moments;
    context_.device.launch(touch, contacts_.forces.size());
}

template <class real>
std::vector<SolidState> SphCoupling<real>::solids(double blend, bool weighed) {
    const std::vector<int>& bodies = surroundings_.bodies().solids();
    std::vector<SolidState> solids = surroundings_.solidsAt(blend);
    if (weighed) {
        weigh(static_cast<int>(bodies.size()));
        const std::vector<vec4> forces = context_.device.download(totals_.forces);
        const std::vector<vec4> moments = context_.device.download(totals_.moments);
        for (std::size_t body = 0; body < bodies.size(); ++body) {
            solids[bodies[body]].force = glm::dvec3(forces[body]);
            solids[bodies[body]].moment = glm::dvec3(moments[body]);
        }
    }
    return solids;
}

template class SphCoupling<float>;
template class SphCoupling<double>;

} // namespace spindrift
