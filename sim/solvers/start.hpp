// What any solver of particles needs to know of a scene at time 0.
#pragma once

#include "sim/geometry/parcels.hpp"

namespace spindrift {

/// A fill's velocity at a point. One thread at a time may ask.
class FillVelocity {
public:
    FillVelocity(const Fill& fill, const Domain& domain) : where_(fill.where), formula_(fill.velocity, domain.flat) {}

    /// Throws InputError for a velocity that is not a number, or absurd.
    glm::dvec3 operator()(glm::dvec3 point);

private:
    std::string where_;
    VectorFormula formula_;
};

std::vector<FillVelocity> fillVelocities(const Scene& scene);

/// Kinetic and potential energy in J/kg, above the domain's lowest corner. The position is from its centre.
double energyAboveFloor(const Scene& scene, glm::dvec3 position, glm::dvec3 velocity);

/// A particle of liquid, as in kernels/common/between.glsl.
struct Seed {
    glm::dvec4 place;
    glm::dvec4 motion;
};

/// Of the rank's own parcels, at the density of rest.
std::vector<Seed> seedsOf(const Scene& scene, const Parcels& parcels);

/// The speed of the most energetic particle or body if it fell to the lowest corner of the domain.
double flowSpeedOf(const Scene& scene, const std::vector<Seed>& seeds);

} // namespace spindrift
