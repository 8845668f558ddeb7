// The equations of docs/methods.md over all pairs, in double precision. It shares no code with the product.
#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace reference {

struct SphParticle {
    glm::dvec3 position;
    glm::dvec3 velocity;
    double mass;
    double density;
};

using SphParticles = std::vector<SphParticle>;

struct SphCase {
    int dimensions = 3;
    double spacing = 0;
    double h = 0;
    double restDensity = 0;
    double soundSpeed = 0;
    double viscosity = 0; ///< with the artificial part
    double physicalViscosity = 0;
    double delta = 0;
    glm::dvec3 gravity{};
    /// Wet, slippery walls at right angles, as (normal into the liquid, offset): the gap is dot(normal, x) + offset.
    std::vector<glm::dvec4> walls;
};

struct SphRates {
    glm::dvec3 acceleration{0};
    double densityRate = 0;
};

/// Remembers of each particle what the next step needs besides its state.
class SphStepper {
public:
    SphStepper(SphCase setup, std::size_t count) : setup_(std::move(setup)), lastRates_(count), excess_(count) {}

    /// Must be given every step in turn, from time 0.
    SphParticles step(const SphParticles& now, double dt);

private:
    SphCase setup_;
    std::vector<SphRates> lastRates_;
    std::vector<double> excess_;
    double lastDt_ = 0;
};

} // namespace reference
