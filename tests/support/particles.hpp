// Scenes for the particles solver.
#pragma once

#include "sim/simulation.hpp"
#include "tests/reference/particle_reference.hpp"
#include "tests/support/scenes.hpp"

namespace spindrift::test {

inline const std::string particleSolver = "solver = \"particles\"\n";

/// A cube from -1 to 1 m with no walls and no gravity of its own, and then the keys of [particles].
inline std::string space(double spacing, const std::string& settings) {
    std::string faces;
    for (const char* face : {"x_min", "x_max", "y_min", "y_max", "z_min", "z_max"}) {
        faces += fmt::format("faces.{} = \"open\"\n", face);
    }
    return fmt::format("{}[domain]\nmin = [-1, -1, -1]\nmax = [1, 1, 1]\nspacing = {}\n{}"
                       "[fluid]\ngravity = [0, 0, 0]\ndensity = 1\n[particles]\n{}\n",
                       particleSolver, spacing, faces, settings);
}

inline std::string body(glm::dvec3 position, glm::dvec3 velocity = glm::dvec3(0)) {
    return fmt::format("[[particles.body]]\nposition = {}\nvelocity = {}\n", toml(position), toml(velocity));
}

inline std::string swirling(const std::string& shape) {
    return fill(shape) + "velocity = [\"0.5 * sin(9 * z) - y\", \"x\", \"0.5 * cos(7 * x)\"]\n";
}

inline std::vector<reference::Mass> massesOf(Simulation& simulation) {
    std::vector<reference::Mass> masses;
    for (const ParticleState& particle : simulation.particles()) {
        masses.push_back({particle.position, particle.velocity, particle.mass});
    }
    return masses;
}

inline glm::dvec3 momentumOf(Simulation& simulation) {
    glm::dvec3 momentum(0);
    for (const ParticleState& particle : simulation.particles()) {
        momentum += particle.mass * particle.velocity;
    }
    return momentum;
}

} // namespace spindrift::test
