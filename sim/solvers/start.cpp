#include "sim/solvers/start.hpp"

#include "sim/errors.hpp"

#include <fmt/format.h>

namespace spindrift {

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

} // namespace spindrift
