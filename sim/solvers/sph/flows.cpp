#include "sim/solvers/sph/flows.hpp"

#include "kernels/sph/extra_kernels.hpp"
#include "sim/solvers/beaches.hpp"

namespace spindrift {

template <class real>
SphFlows<real>::SphFlows(SphContext<real>& context, int firstId)
    : context_(context), buffers_(context.buffers), firstId_(firstId),
      nozzles_(context.scene, context.scene.domain.spacing, context.secondsPerTick()) {}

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
void SphFlows<real>::emit(int end) {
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
    context_.device.launch(emit, end);

    kernels::sph::TurnValves<real> turn;
    bindNozzles(turn);
    turn.slotCount = end;
    turn.nextValves = nextValves_;
    context_.device.launch(turn, valves_.size());
    context_.device.copy(nextValves_, valves_);
}

template <class real>
void SphFlows<real>::steer(Range slots) {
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
    context_.device.launch(steer, slots);
}

template <class real>
void SphFlows<real>::absorbWaves(Range slots) {
    slowOnBeaches<real>(context_.scene, context_.device, context_.secondsPerTick(), buffers_.clock,
                        buffers_.sortedPlaces, buffers_.motions, slots);
}

template <class real>
void SphFlows<real>::drain(Range slots) {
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
    context_.device.launch(drain, slots);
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
