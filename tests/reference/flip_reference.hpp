// The flip solver's step, far from any wall, written plainly and sharing no code with it.
#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace spindrift::reference {

struct Drop {
    glm::dvec3 position{};
    glm::dvec3 velocity{};
    double volume = 0;
    glm::dmat3 gradient{0}; ///< Its columns are those of the velocity's components.
};

/// Cubic cells, with a corner at the origin.
struct FlipRules {
    double cell = 0;
    glm::dvec3 gravity{};
    double viscosity = 0;
    double memory = 0;
};

/// To the grid, through a projection that undoes excess liquid at a rate, and back.
void kickDrops(std::vector<Drop>& drops, const FlipRules& rules, double seconds, double reliefRate);

} // namespace spindrift::reference
