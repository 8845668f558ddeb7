// The particles solver's steps, written naively over all pairs in double precision, from docs/methods.md.
#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace spindrift::reference {

struct Mass {
    glm::dvec3 position;
    glm::dvec3 velocity;
    double mass;
};

struct Sky {
    double gravitationalConstant; ///< zero where the bodies do not pull each other
    double softening;
    double drag;
    glm::dvec3 gravity;
    std::vector<glm::dvec4> attractors; ///< position and strength, at the step's middle
};

/// One body after a step of leapfrog.
Mass flyOne(const std::vector<Mass>& bodies, std::size_t body, const Sky& sky, double dt);

struct SphereCase {
    double radius;
    double stiffness; ///< over the reduced mass, as is the damping
    double damping;
    double friction;
    glm::dvec3 gravity;
    std::vector<glm::dvec4> walls; ///< a sphere is on the side where dot(xyz, position) + w is positive
};

/// It keeps the spheres' spins and contact counts from step to step.
class SphereStepper {
public:
    SphereStepper(SphereCase setup, std::size_t count) : setup_(std::move(setup)), spins_(count), contacts_(count) {}

    std::vector<Mass> step(const std::vector<Mass>& spheres, double dt);

private:
    SphereCase setup_;
    std::vector<glm::dvec3> spins_; ///< rad/s
    std::vector<int> contacts_;
};

} // namespace spindrift::reference
