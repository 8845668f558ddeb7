#include "sim/solvers/particles/constants.hpp"

#include "kernels/particles/kernels.hpp"
#include "sim/solvers/start.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace spindrift {
namespace {

using std::numbers::pi;

constexpr double stepsPerContact = 16;
constexpr double fewestStepsPerContact = 12; ///< With fewer, a strong dashpot makes a packed heap unstable.
constexpr double stepsPerSoftening = 5;
constexpr double stepsPerDomain = 200;
constexpr double stepsPerDecay = 10;      ///< of drag, or of a life
constexpr double mostLifeSteps = 1 << 24; ///< what single precision counts

/// The most that the attractors and the particles' own gravity can give, in J/kg, if the fills keep their density.
double wellDepth(const Scene& scene, double fillVolume) {
    const ParticleSettings& settings = scene.particles;
    double strength = 0;
    for (const Attractor& attractor : settings.attractors) {
        strength += std::abs(attractor.strength);
    }
    if (settings.interaction != Interaction::Gravity) {
        return strength / settings.softening;
    }
    double heaviest = 0;
    for (const Body& body : settings.bodies) {
        heaviest = std::max(heaviest, body.mass.value_or(0));
    }
    const double ballRadius = std::max(std::cbrt(0.75 / pi * fillVolume), settings.softening);
    return (strength + settings.gravitationalConstant * heaviest) / settings.softening +
           settings.gravitationalConstant * 1.5 * scene.fluid.density * fillVolume / ballRadius;
}

/// The speed at which two spheres part if they meet at 1 m/s, by the kernel's own steps.
double restitutionOf(kernels::particles::Collide<double>& contact) {
    double parting = -1;
    double overlap = 0.5 * contact.timeStep;
    for (int step = 0; overlap > 0 && step < 1000000; ++step) {
        parting += contact.timeStep * contact.pushOf(overlap, parting);
        overlap -= contact.timeStep * parting;
    }
    return parting;
}

/// By bisection, between no damping and critical damping.
double dashpotFor(double restitution, const ParticleConstants& constants) {
    kernels::particles::Collide<double> contact;
    contact.spring = constants.spring;
    contact.timeStep = std::max(constants.timeStep, 1e-3 / std::sqrt(constants.spring));
    glm::dvec2 range(0, 2 * std::sqrt(constants.spring));
    for (int halving = 0; halving < 40; ++halving) {
        contact.dashpot = (range.x + range.y) / 2;
        (restitutionOf(contact) > restitution ? range.x : range.y) = contact.dashpot;
    }
    return range.x;
}

/// A spring that stops the fastest sphere within the overlap, and a dashpot that gives the restitution.
void chooseContact(const Scene& scene, ParticleConstants& constants) {
    const ParticleSettings& settings = scene.particles;
    const double frequency = constants.topSpeed / (settings.overlap * settings.radius);
    const double duration = pi / frequency;
    if (settings.timeStep > duration / fewestStepsPerContact) {
        throw InputError(fmt::format("{}: particles.time_step is {:g} s, and contacts are stable only up to {:.3g} s; "
                                     "leave it out, or raise particles.overlap",
                                     scene.name, settings.timeStep.value(), duration / fewestStepsPerContact));
    }
    constants.timeStep = settings.timeStep.value_or(std::min(constants.timeStep, duration / stepsPerContact));
    constants.spring = frequency * frequency;
    constants.dashpot = dashpotFor(settings.restitution, constants);
    constants.summary =
        fmt::format("spheres of radius {:.3g} m, whose contacts last {:.3g} s", settings.radius, duration);
}

double accurateStep(const Scene& scene, double topSpeed) {
    const ParticleSettings& settings = scene.particles;
    double step = length(scene.domain.bounds.size()) / topSpeed / stepsPerDomain;
    if (settings.interaction == Interaction::Gravity || !settings.attractors.empty()) {
        step = std::min(step, settings.softening / topSpeed / stepsPerSoftening);
    }
    return std::min({step, 1 / (stepsPerDecay * settings.drag), settings.lifetime.value_or(1e30) / stepsPerDecay});
}

} // namespace

template <class real>
ParticleConstants constantsFor(const Scene& scene, const ParticleSeeds<real>& seeds) {
    const ParticleSettings& settings = scene.particles;
    double energy = 0;
    double fillVolume = 0;
    double volume = 0;
    for (std::size_t slot = 0; slot < seeds.places.size(); ++slot) {
        const glm::dvec4 place = seeds.places[slot];
        energy = std::max(energy, energyAboveFloor(scene, glm::dvec3(place), glm::dvec3(seeds.motions[slot])));
        volume += place.w;
        fillVolume += slot < settings.bodies.size() ? 0 : place.w;
    }
    energy += wellDepth(scene, fillVolume);

    ParticleConstants constants;
    constants.topSpeed = energy > 0 ? std::sqrt(2 * energy) : scene.domain.spacing;
    constants.timeStep = settings.timeStep.value_or(accurateStep(scene, constants.topSpeed));
    constants.strongestPull =
        settings.gravitationalConstant * scene.fluid.density * volume / (settings.softening * settings.softening);
    constants.summary =
        fmt::format("{}, softening {:.3g} m",
                    settings.interaction == Interaction::Gravity ? "gravity" : "no interaction", settings.softening);
    if (settings.collide()) {
        chooseContact(scene, constants);
    }
    if (settings.lifetime) {
        constants.lifeSteps = std::round(*settings.lifetime / constants.timeStep);
        if (!(constants.lifeSteps >= 2 && constants.lifeSteps <= mostLifeSteps)) {
            throw InputError(fmt::format("{}: particles.lifetime is {:g} steps of {:.3g} s; it must be from 2 to {}",
                                         scene.name, constants.lifeSteps, constants.timeStep, mostLifeSteps));
        }
    }
    // Kernels form a strength over the softening cubed.
    if (std::max(constants.strongestPull / settings.softening, energy / std::pow(settings.softening, 2)) > 1e30) {
        throw InputError(fmt::format("{}: the pulls are too strong for single precision; raise particles.softening, "
                                     "or use larger units",
                                     scene.name));
    }
    return constants;
}

template ParticleConstants constantsFor(const Scene&, const ParticleSeeds<float>&);
template ParticleConstants constantsFor(const Scene&, const ParticleSeeds<double>&);

AttractorPaths::AttractorPaths(const Scene& scene) : scene_(scene), now_(scene.particles.attractors.size()) {
    for (const Attractor& attractor : scene.particles.attractors) {
        paths_.emplace_back(attractor.position, scene.domain.flat);
    }
    try {
        at(0);
    } catch (const BlowUp& failure) {
        throw InputError(failure.what());
    }
}

const std::vector<glm::dvec4>& AttractorPaths::at(double time) {
    for (std::size_t index = 0; index < paths_.size(); ++index) {
        const Attractor& attractor = scene_.particles.attractors[index];
        const glm::dvec3 position = paths_[index]({}, time);
        if (!(length(position) < 1e10)) {
            throw BlowUp(fmt::format("{}: the attractor's position is [{:g}, {:g}, {:g}] at t = {:.6g} s",
                                     attractor.where, position.x, position.y, position.z, time));
        }
        now_[index] = {position - scene_.domain.bounds.center(), attractor.strength};
    }
    return now_;
}

} // namespace spindrift
