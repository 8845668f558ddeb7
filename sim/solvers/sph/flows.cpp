#include "sim/solvers/sph/flows.hpp"

#include "kernels/sph/extra_kernels.hpp"

#include <numbers>

namespace spindrift {

template <class real>
SphFlows<real>::SphFlows(SphContext<real>& context, int firstId)
    : context_(context), buffers_(context.buffers), firstId_(firstId),
      nozzles_(context.scene, context.secondsPerTick()) {}

template <class real>
void SphFlows<real>::start() {
    Device& device = context_.device;
    nozzleShapes_ = device.upload(std::vector<glm::vec<4, real>>(nozzles_.shapes.begin(), nozzles_.shapes.end()));
    nozzleIndex_ = device.upload(nozzles_.index);
    valves_ = device.upload(nozzles_.valves);
    nextValves_ = device.upload(nozzles_.valves);
}

template <class real>
template <class Kernel>
void SphFlows<real>::bindNozzles(Kernel& kernel) const {
    context_.bindSearch(kernel);
    kernel.emitterCount = static_cast<int>(context_.scene.emitters.size());
    kernel.nozzleShapes = nozzleShapes_;
    kernel.nozzleIndex = nozzleIndex_;
    kernel.valves = valves_;
    kernel.clockState = buffers_.clock;
}

template <class real>
void SphFlows<real>::emit() {
    if (context_.scene.emitters.empty()) {
        return;
    }
    kernels::sph::Emit<real> emit;
    bindNozzles(emit);
    emit.secondsPerTick = real(context_.secondsPerTick());
    emit.firstId = firstId_;
    emit.places = buffers_.places;
    emit.motions = buffers_.motions;
    emit.keys = buffers_.keys;
    emit.ids = buffers_.ids;
    context_.device.launch(emit, context_.slots);

    kernels::sph::TurnValves<real> turn;
    bindNozzles(turn);
    turn.slotCount = context_.slots;
    turn.nextValves = nextValves_;
    context_.device.launch(turn, valves_.size());
    context_.device.copy(nextValves_, valves_);
}

template <class real>
void SphFlows<real>::steer() {
    if (context_.scene.emitters.empty()) {
        return;
    }
    kernels::sph::Steer<real> steer;
    bindNozzles(steer);
    context_.surroundings.bindWalls(steer, context_.surroundings.states);
    steer.secondsPerTick = real(context_.secondsPerTick());
    steer.spacing = real(context_.scene.domain.spacing);
    steer.normalisation = real(context_.constants.normalisation);
    steer.places = buffers_.sortedPlaces;
    steer.motions = buffers_.sortedMotions;
    steer.nextMotions = buffers_.motions;
    steer.moves = buffers_.moves;
    context_.device.launch(steer, context_.slots);
}

// At the face the damping is twice the angular frequency of a deep-water wave as long as the beach.
template <class real>
void SphFlows<real>::absorbWaves() {
    const Domain& domain = context_.scene.domain;
    if (std::ranges::max(domain.beaches) == 0) {
        return;
    }
    const auto strengthOf = [&](double reach) {
        const double rate =
            reach > 0
                ? 2 * std::sqrt(2 * std::numbers::pi * length(context_.scene.fluid.gravity) / reach) / (reach * reach)
                : 0;
        return real(rate * context_.secondsPerTick());
    };
    kernels::sph::Beach<real> beach;
    for (int axis = 0; axis < 3; ++axis) {
        const auto face = 2 * static_cast<std::size_t>(axis);
        beach.lowEdge[axis] = real(domain.beaches.at(face) - domain.bounds.size()[axis] / 2);
        beach.highEdge[axis] = real(domain.bounds.size()[axis] / 2 - domain.beaches.at(face + 1));
        beach.lowStrength[axis] = strengthOf(domain.beaches.at(face));
        beach.highStrength[axis] = strengthOf(domain.beaches.at(face + 1));
    }
    beach.clockState = buffers_.clock;
    beach.places = buffers_.sortedPlaces;
    beach.motions = buffers_.motions;
    context_.device.launch(beach, context_.slots);
}

template <class real>
void SphFlows<real>::drain() {
    if (context_.scene.drains.empty()) {
        return;
    }
    kernels::sph::Drain<real> drain;
    context_.grid.bindGrid(drain);
    context_.surroundings.bindWalls(drain, context_.surroundings.states);
    drain.drainCount = static_cast<int>(context_.scene.drains.size());
    drain.thinness = real(2.2 * context_.scene.domain.spacing); // On a wall, it takes liquid before that wets the wall.
    drain.places = buffers_.places;
    drain.keys = buffers_.keys;
    context_.device.launch(drain, context_.slots);
}

template <class real>
void SphFlows<real>::account(Statistics& statistics) {
    if (!context_.scene.emitters.empty()) {
        const glm::ivec4 accounts = context_.device.download(valves_).back();
        statistics.emitted = accounts.x;
        statistics.refused = accounts.y;
    }
    statistics.removed = firstId_ + statistics.emitted - statistics.particles;
}

template class SphFlows<float>;
template class SphFlows<double>;

} // namespace spindrift
