#include "sim/solvers/sph/outputs.hpp"

#include "kernels/sph/extra_kernels.hpp"
#include "kernels/sph/schedules.hpp"
#include "sim/solvers/runaway.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace spindrift {

namespace sph = kernels::sph;

template <class real>
void SphOutputs<real>::placeProbes(const std::vector<Probe>& points) {
    std::vector<vec4> centered;
    centered.reserve(points.size());
    for (const Probe& point : points) {
        centered.emplace_back(point.at - scene_.domain.bounds.center(), point.quantity == Quantity::Velocity ? 1 : 0);
    }
    probes_ = device_.upload(centered);
    samples_ = device_.allocate<vec4>(probes_.size());
}

template <class real>
std::vector<Sample> SphOutputs<real>::sampleProbes(double blend) {
    auto probe = lastStepEnds().template kernelAt<sph::Probe<real>>(blend);
    context_.bindShade(probe, context_.surroundings.show(blend));
    probe.support = real(context_.constants.support);
    probe.restDensity = real(scene_.fluid.density);
    probe.soundSpeed = real(context_.constants.soundSpeed);
    probe.probes = probes_;
    probe.samples = samples_;
    device_.launch(probe, probes_.size());
    // Each rank's mean counts by its share of the liquid around the point.
    std::vector<glm::dvec4> sums;
    for (const glm::dvec4 sample : device_.download(samples_)) {
        sums.emplace_back(sample.w * glm::dvec3(sample), sample.w);
    }
    ranks_.add(sums);
    std::vector<Sample> samples;
    samples.reserve(sums.size());
    for (const glm::dvec4 sum : sums) {
        samples.push_back({sum.w, sum.w != 0 ? glm::dvec3(sum) / sum.w : glm::dvec3(0)});
    }
    return samples;
}

template <class real>
double SphOutputs<real>::volumeWithin(double blend, int region) {
    return ranks_.sum(
        lastStepEnds().volumeWithin(blend, context_.surroundings, region, buffers_.terms, buffers_.total));
}

template <class real>
Statistics SphOutputs<real>::statistics(double blend) {
    const Statistics own = lastStepEnds().statistics(blend, scene_.fluid.density,
                                                     {buffers_.terms, buffers_.total, buffers_.order, buffers_.count});
    Statistics result{ranks_.max(own.maxSpeed), ranks_.sum(own.kineticEnergy), ranks_.sum(own.volume),
                      std::llround(ranks_.sum(static_cast<double>(own.particles)))};
    result.ownParticles = own.particles;
    return result;
}

template <class real>
PointView SphOutputs<real>::view(double blend) {
    PointView points = lastStepEnds().points(blend, 0.6 * scene_.domain.spacing, context_.constants.flowSpeed);
    points.spacing = scene_.domain.spacing;
    points.densityAndPressure = [this](double compression) { return densityAndPressure(compression); };
    return points;
}

template <class real>
std::vector<ParticleState> SphOutputs<real>::particles() {
    const std::vector<vec4> places = device_.download(buffers_.places);
    const std::vector<vec4> motions = device_.download(buffers_.motions);
    const std::vector<int> ids = device_.download(buffers_.ids);
    const double density = scene_.fluid.density;
    std::vector<ParticleState> result;
    for (std::size_t slot = 0; slot < ids.size(); ++slot) {
        const glm::dvec4 place = places[slot];
        const glm::dvec4 motion = motions[slot];
        if (place.w > 0) {
            const glm::dvec2 state = densityAndPressure(motion.w);
            result.push_back({ids[slot], glm::dvec3(place) + scene_.domain.bounds.center(), glm::dvec3(motion),
                              density * place.w, state.x, state.y});
        }
    }
    std::ranges::sort(result, {}, &ParticleState::id);
    return result;
}

template <class real>
StepEnds<real> SphOutputs<real>::lastStepEnds() const {
    return {device_,          true,         buffers_.sortedPlaces, buffers_.sortedMotions, buffers_.places,
            buffers_.motions, &buffers_.ids};
}

template <class real>
glm::dvec2 SphOutputs<real>::densityAndPressure(double compression) const {
    const double stiffness = context_.constants.soundSpeed * context_.constants.soundSpeed;
    return scene_.fluid.density *
           glm::dvec2(1 + compression, stiffness * sph::Formulas<double>::scaledPressure(compression));
}

template <class real>
void SphOutputs<real>::reportBlowUp(const StepSpan& span) {
    std::vector<ParticleState> all = particles();
    const auto wildness = [&](const ParticleState& particle) {
        const glm::dvec4 motion(particle.velocity, particle.density / scene_.fluid.density - 1);
        return std::pair(!sph::Formulas<double>::isSane(motion, context_.constants.soundSpeed),
                         length(particle.velocity));
    };
    all = ranks_.join(all.empty() ? all : std::vector{std::ranges::max(all, {}, wildness)});
    const ParticleState& worst = *std::ranges::max_element(all, {}, wildness);
    throw BlowUp(fmt::format("{}, at [{:.4g}, {:.4g}, {:.4g}]: speed {:.3g} m/s "
                             "with sound at {:.3g} m/s, density {:.4g} kg/m^3. Lower sph.cfl or raise sph.sound_speed",
                             blownUpAt(scene_, span.steps, span.end), worst.position.x, worst.position.y,
                             worst.position.z, length(worst.velocity), context_.constants.soundSpeed, worst.density));
}

template class SphOutputs<float>;
template class SphOutputs<double>;

} // namespace spindrift
