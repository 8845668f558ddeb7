#include "sim/solvers/flip/outputs.hpp"

namespace spindrift {

template <class real>
void FlipOutputs<real>::placeProbes(const std::vector<Probe>& probes) {
    points_ = probes;
    for (auto* buffer : {&probes_, &samples_, &lastSamples_}) {
        *buffer = context_.uploadProbes(probes);
    }
    readProbes();
    readProbes();
}

template <class real>
void FlipOutputs<real>::readProbes() {
    std::swap(samples_, lastSamples_);
    auto probe = context_.template kernelNow<kernels::flip::Probe>();
    probe.blend = real(context_.kickBlend(1));
    probe.velocities = context_.velocities;
    probe.probes = probes_;
    probe.samples = samples_;
    context_.device.launch(probe, probes_.size());
}

template <class real>
void FlipOutputs<real>::addState(std::vector<NamedBuffer>& named) {
    named.insert(named.end(), {{"samples", &samples_}, {"last_samples", &lastSamples_}});
}

template <class real>
std::vector<Sample> FlipOutputs<real>::sampleProbes(double blend) {
    const auto before = context_.device.download(lastSamples_);
    const auto after = context_.device.download(samples_);
    std::vector<Sample> samples;
    for (std::size_t probe = 0; probe < points_.size(); ++probe) {
        const glm::dvec4 sample = mix(glm::dvec4(before[probe]), glm::dvec4(after[probe]), blend);
        const double scale = points_[probe].quantity == Quantity::Pressure ? context_.scene.fluid.density : 1;
        samples.push_back({sample.w, scale * glm::dvec3(sample)});
    }
    return samples;
}

template <class real>
StepEnds<real> FlipOutputs<real>::lastStepEnds() const {
    const FlipBuffers<real>& buffers = context_.buffers;
    return {context_.device, true,        buffers.lastPlaces, buffers.lastMotions, buffers.places,
            buffers.motions, &buffers.ids};
}

template <class real>
double FlipOutputs<real>::volumeWithin(double blend, int region) {
    return lastStepEnds().volumeWithin(blend, context_.surroundings, region, context_.buffers.terms, context_.total);
}

template <class real>
Statistics FlipOutputs<real>::statistics(double blend) {
    Statistics result =
        lastStepEnds().statistics(context_.kickBlend(blend), context_.scene.fluid.density,
                                  {context_.buffers.terms, context_.total, context_.buffers.order, context_.count});
    auto measure = context_.template kernelNow<kernels::flip::Measure>();
    measure.terms = context_.pressure->terms();
    context_.device.launch(measure, context_.box.quadCount());
    result.volume = context_.pressure->reduceTerms(Reduction::Sum) * context_.box.volume();
    result.pressureIterations = static_cast<int>(context_.clock.iterations);
    return result;
}

template <class real>
PointView FlipOutputs<real>::view(double blend) {
    const double spacing = context_.scene.domain.spacing / particlesAcrossCell;
    PointView points = lastStepEnds().points(blend, 0.7 * spacing, context_.scales.flowSpeed);
    points.spacing = spacing;
    return points;
}

// A particle's pressure is that of its cell.
template <class real>
std::vector<ParticleState> FlipOutputs<real>::particles() {
    Device& device = context_.device;
    const NodeBox& box = context_.box;
    const auto places = device.download(context_.buffers.places);
    const auto before = device.download(context_.buffers.lastMotions);
    const auto after = device.download(context_.buffers.motions);
    const auto pressures = device.download(context_.pressure->solution());
    const std::vector<int> ids = device.download(context_.buffers.ids);
    const double density = context_.scene.fluid.density;
    std::vector<ParticleState> result;
    for (std::size_t slot = 0; slot < ids.size() && places[slot].w > 0; ++slot) {
        const glm::dvec3 position = glm::dvec3(places[slot]) + context_.scene.domain.bounds.center();
        const glm::ivec3 cell = clamp((position - box.corner) / box.pitch, glm::dvec3(0), glm::dvec3(box.cells - 1));
        result.push_back({ids[slot], position,
                          mix(glm::dvec3(before[slot]), glm::dvec3(after[slot]), context_.kickBlend(1)),
                          density * static_cast<double>(places[slot].w), density,
                          density * static_cast<double>(pressures[box.laneOf(cell) / 4][cell.x % 4])});
    }
    std::ranges::sort(result, {}, &ParticleState::id);
    return result;
}

template class FlipOutputs<float>;
template class FlipOutputs<double>;

} // namespace spindrift
