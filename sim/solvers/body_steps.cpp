#include "sim/solvers/body_steps.hpp"

#include "kernels/bodies/kernels.hpp"

namespace spindrift {
namespace {

constexpr int partSumsPerBody = 128;
constexpr double mostLanes = 1 << 15;

} // namespace

template <class real>
BodySteps<real>::BodySteps(const Scene& scene, Device& device, Surroundings<real>& surroundings, double lanes,
                           double secondsPerTick, double partingSpeed)
    : scene_(scene), device_(device), surroundings_(surroundings),
      lanes_(partSumsPerBody * static_cast<int>(std::ceil(std::min(lanes, mostLanes) / partSumsPerBody))),
      secondsPerTick_(secondsPerTick), partingSpeed_(partingSpeed) {}

template <class real>
std::size_t BodySteps<real>::deviceBytes() const {
    return 2 * sizeof(glm::vec<4, real>) * surroundings_.bodies().solids().size() *
           static_cast<std::size_t>(lanes_ + partSumsPerBody);
}

template <class real>
BodySteps<real>::Loads BodySteps<real>::allocateLoads(int size) const {
    return {device_.allocate<glm::vec<4, real>>(size), device_.allocate<glm::vec<4, real>>(size)};
}

template <class real>
void BodySteps<real>::start() {
    const BodyTable& bodies = surroundings_.bodies();
    parts_ = allocateLoads(bodies.count() * lanes_);
    partSums_ = allocateLoads(bodies.count() * partSumsPerBody);
    totals_ = allocateLoads(bodies.count());
    contacts_ = allocateLoads(bodies.freeCount() * surroundings_.walls().wallCount);
}

template <class real>
void BodySteps<real>::step(const Buffer<glm::ivec4>& clock, const Rows& from, Rows& to, const Loads& loads,
                           double loadShare) {
    touch(clock, from);
    kernels::bodies::Advance<real> advance;
    surroundings_.bindFrame(advance, clock);
    surroundings_.bindBodyTable(advance);
    advance.bodyStates = from;
    advance.secondsPerTick = real(secondsPerTick_);
    advance.wallCount = surroundings_.walls().wallCount;
    advance.loadShare = real(loadShare);
    advance.drivenSamples = surroundings_.drivenSamples;
    advance.fluidForces = loads.forces;
    advance.fluidMoments = loads.moments;
    advance.contactForces = contacts_.forces;
    advance.contactMoments = contacts_.moments;
    advance.nextStates = to;
    device_.launch(advance, advance.stateRows * surroundings_.bodies().movingCount());
}

template <class real>
void BodySteps<real>::sumParts(int bodies) {
    fold(parts_, partSums_, bodies * partSumsPerBody, lanes_ / partSumsPerBody);
    fold(partSums_, totals_, bodies, partSumsPerBody);
}

template <class real>
void BodySteps<real>::addOver(const Ranks& ranks) {
    for (Rows* rows : {&totals_.forces, &totals_.moments}) {
        std::vector<glm::dvec4> sums(std::from_range, device_.download(*rows));
        ranks.add(sums);
        device_.write(*rows, std::vector<glm::vec<4, real>>(std::from_range, sums).data());
    }
}

template <class real>
void BodySteps<real>::fold(const Loads& parts, Loads& sums, int count, int runLength) {
    kernels::bodies::FoldLoads<real> fold;
    fold.runLength = runLength;
    fold.forces = parts.forces;
    fold.moments = parts.moments;
    fold.forceSums = sums.forces;
    fold.momentSums = sums.moments;
    device_.launch(fold, count);
}

template <class real>
void BodySteps<real>::touch(const Buffer<glm::ivec4>& clock, const Rows& states) {
    kernels::bodies::Touch<real> touch;
    surroundings_.bindWalls(touch, states);
    surroundings_.bindBodyTable(touch);
    touch.secondsPerTick = real(secondsPerTick_);
    touch.partingSpeed = real(partingSpeed_);
    touch.thinness = real(scene_.domain.spacing);
    touch.clockState = clock;
    touch.forces = contacts_.forces;
    touch.moments = contacts_.moments;
    device_.launch(touch, contacts_.forces.size());
}

template <class real>
void BodySteps<real>::report(std::vector<SolidState>& solids) const {
    const auto forces = device_.download(totals_.forces);
    const auto moments = device_.download(totals_.moments);
    for (std::size_t body = 0; const int solid : surroundings_.bodies().solids()) {
        solids[solid].force = glm::dvec3(forces[body]);
        solids[solid].moment = glm::dvec3(moments[body++]);
    }
}

template class BodySteps<float>;
template class BodySteps<double>;

} // namespace spindrift
