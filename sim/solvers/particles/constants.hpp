// What the particles solver chooses for a scene.
#pragma once

#include "sim/solvers/particles/seeds.hpp"

namespace spindrift {

struct ParticleConstants {
    double topSpeed = 0; ///< m/s; the fastest to expect
    double timeStep = 0;
    double lifeSteps = 0;     ///< a whole number; zero for ever
    double strongestPull = 0; ///< m/s^2, if all of the mass lay where it pulls hardest
    double spring = 0;        ///< as in kernels/particles/collide.glsl
    double dashpot = 0;
    std::string summary;
};

/// Throws InputError for a time step that would be unstable.
template <class real>
ParticleConstants constantsFor(const Scene& scene, const ParticleSeeds<real>& seeds);

/// The attractors as kernels take them: position from the domain's centre, and strength.
class AttractorPaths {
public:
    /// Throws InputError if one is nowhere at time 0.
    explicit AttractorPaths(const Scene& scene);

    /// Throws BlowUp if one is nowhere.
    const std::vector<glm::dvec4>& at(double time);

private:
    const Scene& scene_;
    std::vector<VectorFormula> paths_;
    std::vector<glm::dvec4> now_;
};

} // namespace spindrift
