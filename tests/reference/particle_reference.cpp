#include "tests/reference/particle_reference.hpp"

#include <algorithm>
#include <cmath>

namespace spindrift::reference {

Mass flyOne(const std::vector<Mass>& bodies, std::size_t body, const Sky& sky, double dt) {
    const Mass& self = bodies[body];
    const glm::dvec3 middle = self.position + dt / 2 * self.velocity;
    glm::dvec3 acceleration = sky.gravity;
    const auto pullToward = [&](glm::dvec3 source, double strength) {
        acceleration += strength * (source - middle) / std::pow(std::hypot(distance(source, middle), sky.softening), 3);
    };
    for (const glm::dvec4& attractor : sky.attractors) {
        pullToward(glm::dvec3(attractor), attractor.w);
    }
    for (const Mass& other : bodies) {
        pullToward(other.position + dt / 2 * other.velocity, sky.gravitationalConstant * other.mass);
    }
    const double decay = std::exp(-sky.drag * dt);
    const glm::dvec3 velocity = decay * self.velocity + (1 + decay) / 2 * dt * acceleration;
    return {middle + dt / 2 * velocity, velocity, self.mass};
}

std::vector<Mass> SphereStepper::step(const std::vector<Mass>& spheres, double dt) {
    const double r = setup_.radius;
    std::vector<Mass> next = spheres;
    std::vector<glm::dvec3> nextSpins = spins_;
    std::vector<int> nextContacts(spheres.size());
    for (std::size_t i = 0; i < spheres.size(); ++i) {
        const double mass = spheres[i].mass;
        glm::dvec3 force = mass * setup_.gravity;
        glm::dvec3 torque(0);
        // `toward` leads from this sphere to the contact, where the other surface moves at `surface`.
        const auto touch = [&](glm::dvec3 toward, double overlap, glm::dvec3 surface, double reducedMass, int crowd) {
            const glm::dvec3 relative = spheres[i].velocity + cross(spins_[i], r * toward) - surface;
            const double approach = dot(relative, toward);
            const double damped = std::copysign(std::min(std::abs(approach), overlap / dt), approach);
            const double normal = reducedMass * (setup_.stiffness * overlap + setup_.damping * damped);
            const glm::dvec3 slip = relative - dot(relative, toward) * toward;
            const double stopping = reducedMass * 2 / 7 * length(slip) / (dt * std::max(crowd, 1));
            const double tangential = std::min(setup_.friction * std::max(normal, 0.0), stopping);
            const glm::dvec3 total = -normal * toward - (tangential > 0 ? tangential * normalize(slip) : glm::dvec3(0));
            force += total;
            torque += cross(r * toward, total);
            ++nextContacts[i];
        };
        for (std::size_t j = 0; j < spheres.size(); ++j) {
            const glm::dvec3 offset = spheres[j].position - spheres[i].position;
            if (j != i && length(offset) < 2 * r) {
                touch(normalize(offset), 2 * r - length(offset),
                      spheres[j].velocity - cross(spins_[j], r * normalize(offset)), mass / 2,
                      std::max(contacts_[i], contacts_[j]));
            }
        }
        for (const glm::dvec4& wall : setup_.walls) {
            const double gap = dot(glm::dvec3(wall), spheres[i].position) + wall.w;
            if (gap < r) {
                touch(-glm::dvec3(wall), r - gap, glm::dvec3(0), mass, contacts_[i]);
            }
        }
        next[i].velocity += dt / mass * force;
        next[i].position += dt * next[i].velocity;
        nextSpins[i] += dt / (0.4 * mass * r * r) * torque;
    }
    spins_ = nextSpins;
    contacts_ = nextContacts;
    return next;
}

} // namespace spindrift::reference
