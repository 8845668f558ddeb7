#include "sim/solvers/start.hpp"

#include "sim/solvers/body_table.hpp"
#include "sim/solvers/tank_frame.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

namespace spindrift {
namespace {

/// The speed that gravity along periodic axes can build: until the end, or until no-slip walls hold it back.
double drivenSpeedOf(const Scene& scene) {
    double seconds = scene.horizon;
    for (int axis = 0; axis < 3; ++axis) {
        const int gripping = (scene.domain.face(axis, false) == Surface::NoSlip ? 1 : 0) +
                             (scene.domain.face(axis, true) == Surface::NoSlip ? 1 : 0);
        if (scene.domain.hasAxis(axis) && gripping > 0 && scene.fluid.viscosity > 0) {
            seconds = std::min(seconds,
                               std::pow(scene.domain.bounds.size()[axis] / gripping, 2) / (2 * scene.fluid.viscosity));
        }
    }
    return seconds * length(scene.drivingGravity());
}

} // namespace

glm::dvec3 FillVelocity::operator()(glm::dvec3 point) {
    const glm::dvec3 velocity = formula_(point, 0);
    for (const double component : {velocity.x, velocity.y, velocity.z}) {
        if (!(std::abs(component) < 1e5)) {
            throw InputError(fmt::format("{}: the velocity of [[fill]] is {:g} m/s at [{:g}, {:g}, {:g}]", where_,
                                         component, point.x, point.y, point.z));
        }
    }
    return velocity;
}

std::vector<FillVelocity> fillVelocities(const Scene& scene) {
    std::vector<FillVelocity> velocities;
    velocities.reserve(scene.fills.size());
    for (const Fill& fill : scene.fills) {
        velocities.emplace_back(fill, scene.domain);
    }
    return velocities;
}

double energyAboveFloor(const Scene& scene, glm::dvec3 position, glm::dvec3 velocity) {
    const glm::dvec3 gravity = scene.restingGravity();
    const double lowest =
        0.5 * (dot(abs(gravity), scene.domain.bounds.size()) + length(gravity) * scene.domain.spacing);
    return 0.5 * dot(velocity, velocity) + lowest - dot(gravity, position);
}

std::vector<Seed> seedsOf(const Scene& scene, const Parcels& parcels) {
    std::vector<FillVelocity> velocities = fillVelocities(scene);
    std::vector<Seed> seeds;
    seeds.reserve(parcels.all().size());
    for (const Parcel& parcel : parcels.all()) {
        if (parcels.isOwn(parcel)) {
            seeds.push_back({{parcel.center - scene.domain.bounds.center(), parcel.volume},
                             {velocities[parcel.fill](parcel.center), 0}});
        }
    }
    return seeds;
}

double flowSpeedOf(const Scene& scene, const std::vector<Seed>& seeds) {
    const glm::dvec3 center = scene.domain.bounds.center();
    double energy = 0;
    for (const Seed& seed : seeds) {
        energy = std::max(energy, energyAboveFloor(scene, glm::dvec3(seed.place), glm::dvec3(seed.motion)));
    }
    for (const Emitter& emitter : scene.emitters) {
        // It may fill the domain to the brim.
        energy = std::max({energy, energyAboveFloor(scene, boundsOf(emitter.shape).center() - center, emitter.velocity),
                           dot(abs(scene.restingGravity()), scene.domain.bounds.size())});
    }
    for (const Solid& solid : scene.solids) {
        energy = std::max(energy, solid.density ? energyAboveFloor(scene, solid.mass.center - center, {}) : 0);
    }
    // Surface tension is counted as in the smallest drop that is resolved. A paddle throws liquid at twice its speed.
    energy += 2 * scene.fluid.surfaceTension / (scene.fluid.density * scene.sph.support * scene.domain.spacing);
    const double speed = std::max(std::sqrt(2 * energy), 2 * topDrivenSpeed(scene)) + drivenSpeedOf(scene);
    // Where nothing will ever move, any speed serves.
    const double still = speed > 0 ? speed : scene.domain.spacing;
    return scene.domain.motion ? flowSpeedInMovingTank(scene, still) : still;
}

} // namespace spindrift
