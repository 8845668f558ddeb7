#include "sim/solvers/flip/flows.hpp"

#include "kernels/liquid/kernels.hpp"
#include "sim/solvers/capacity.hpp"

namespace spindrift {
namespace {

using Layout = kernels::liquid::Nozzles<double>;

constexpr double growthFactor = 1.25;

} // namespace

// A step may hold several layers, and the nozzles want at least a longest step of ticks between two.
template <class real>
FlipFlows<real>::FlipFlows(FlipContext<real>& context, int seedCount)
    : context_(context), seedCount_(seedCount),
      secondsPerTick_(context.secondsOf(1) / (4 * particlesAcrossCell * std::max(context.scene.flip.cfl, 1.0))),
      nozzles_(context.scene, context.scene.domain.spacing / particlesAcrossCell, secondsPerTick_),
      mostSlots_(mostParticles(context.scene, context.device, seedCount, bytesPerSlot(context.device))) {}

template <class real>
double FlipFlows<real>::bytesPerSlot(const Device& device) {
    constexpr int sample = 1 << 20;
    double bytes = static_cast<double>(device.scratchBytes(sample)) / sample;
    FlipBuffers<real>().forEach([&]<class T>(const char*, Buffer<T>&, bool) { bytes += sizeof(T); });
    return bytes;
}

template <class real>
void FlipFlows<real>::start() {
    Device& device = context_.device;
    nozzleShapes_ = device.upload(std::vector<glm::vec<4, real>>(nozzles_.shapes.begin(), nozzles_.shapes.end()));
    nozzleIndex_ = device.upload(nozzles_.index);
    valves_ = device.upload(nozzles_.valves);
    context_.clock.particles = seedCount_;
    resize(firstSlots());
}

template <class real>
void FlipFlows<real>::resize(int slots) {
    Device& device = context_.device;
    context_.buffers.forEach([&]<class T>(const char*, Buffer<T>& buffer, bool isState) {
        std::vector<T> kept = isState && buffer.size() > 0 ? device.download(buffer) : std::vector<T>();
        buffer = {};
        buffer = device.allocate<T>(slots);
        if (!kept.empty()) {
            kept.resize(static_cast<std::size_t>(slots), T(0));
            device.write(buffer, kept.data());
        }
    });
    device.reserveScratch(std::max(slots, context_.scene.emitters.empty() ? 0 : context_.cellStarts.size()));
}

template <class real>
double FlipFlows<real>::intervalOf(int emitter) const {
    return nozzles_.entry(emitter, Layout::intervalEntry) * secondsPerTick_;
}

template <class real>
double FlipFlows<real>::progressOf(int emitter, std::int64_t ticks) const {
    return (context_.secondsOf(ticks) - context_.scene.emitters[emitter].start) / intervalOf(emitter);
}

template <class real>
int FlipFlows<real>::layersBy(int emitter, std::int64_t ticks) const {
    return static_cast<int>(
        std::clamp<double>(progressOf(emitter, ticks), 0, nozzles_.entry(emitter, Layout::layerCountEntry)));
}

template <class real>
void FlipFlows<real>::emit() {
    FlipClock& clock = context_.clock;
    FlipBuffers<real>& buffers = context_.buffers;
    const std::int64_t start = clock.ticks - clock.lastTicks;
    for (int emitter = 0; emitter < std::ssize(context_.scene.emitters); ++emitter) {
        const int earlier = layersBy(emitter, start);
        const std::int64_t due =
            std::int64_t{layersBy(emitter, clock.ticks) - earlier} * nozzles_.entry(emitter, Layout::streamCountEntry);
        const std::int64_t born =
            std::min(due, std::max<std::int64_t>(mostSlots_, buffers.ids.size()) - clock.particles);
        if (clock.particles + born > buffers.ids.size()) {
            resize(static_cast<int>(std::min(std::llround(growthFactor * static_cast<double>(clock.particles + born)),
                                             static_cast<long long>(mostSlots_))));
        }
        auto emit = withNozzles(kernels::flip::Emit<real>());
        emit.source = emitter;
        emit.firstVacant = static_cast<int>(clock.particles);
        emit.firstId = static_cast<int>(seedCount_ + clock.emitted);
        emit.delays = glm::dvec2(earlier + 1 - progressOf(emitter, start), 1) * intervalOf(emitter) /
                      context_.secondsOf(clock.lastTicks);
        emit.places = buffers.places;
        emit.motions = buffers.motions;
        emit.firstGradients = buffers.firstGradients;
        emit.secondGradients = buffers.secondGradients;
        emit.ids = buffers.ids;
        context_.device.launch(emit, Range{emit.firstVacant, static_cast<int>(born)});
        clock.particles += born;
        clock.emitted += born;
        clock.refused += due - born;
    }
}

template <class real>
void FlipFlows<real>::openValves() {
    if (context_.scene.emitters.empty()) {
        return;
    }
    context_.device.reduce(Reduction::Max, context_.cellStarts, context_.count);
    context_.clock.particles = context_.device.download(context_.count)[0];
    const bool hasRoom = context_.clock.particles < mostSlots_;
    std::vector<glm::ivec4> valves(nozzles_.valves.size(), glm::ivec4(0));
    for (int emitter = 0; emitter < std::ssize(context_.scene.emitters) && hasRoom; ++emitter) {
        valves[emitter].z =
            progressOf(emitter, context_.clock.ticks) >= 0 ? layersBy(emitter, context_.clock.ticks) + 1 : 0;
    }
    context_.device.write(valves_, valves.data());
}

template <class real>
void FlipFlows<real>::steer() {
    if (context_.scene.emitters.empty()) {
        return;
    }
    auto steer = withNozzles(kernels::flip::Steer<real>());
    steer.reach = real(context_.scene.domain.spacing);
    steer.places = context_.buffers.places;
    steer.motions = context_.buffers.motions;
    context_.device.launch(steer, context_.buffers.motions.size());
}

template <class real>
void FlipFlows<real>::account(Statistics& statistics) const {
    statistics.emitted = context_.clock.emitted;
    statistics.refused = context_.clock.refused;
    statistics.removed = seedCount_ + statistics.emitted - statistics.particles;
}

template class FlipFlows<float>;
template class FlipFlows<double>;

} // namespace spindrift
