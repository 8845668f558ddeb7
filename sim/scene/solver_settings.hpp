// The tables that are named after solvers. Only the scene's own solver's is read.
#pragma once

#include "sim/io/image.hpp"
#include "sim/scene/formula.hpp"

#include <optional>

namespace spindrift {

struct SphSettings {
    std::optional<double> soundSpeed;  ///< m/s; by default ten times the fastest flow to expect
    double support = 4;                ///< the kernel's radius, in spacings; h is half of it
    double cfl = 0.4;                  ///< step = cfl h / (sound speed + top speed)
    double densityDiffusion = 0.1;     ///< delta
    double artificialViscosity = 0.03; ///< alpha; it acts only as far as it exceeds the physical viscosity
};

struct FlipSettings {
    double cfl = 2;          ///< the cells that the fastest particle may cross in a step
    double tolerance = 0.01; ///< as for the grid
    double memory = 0.8;     ///< what a particle keeps, in a step, of the velocity that the grid cannot hold: 0 is APIC
};

struct GridSettings {
    double cfl = 1;          ///< the cells that fluid may cross in a step, summed over the axes
    double tolerance = 0.01; ///< what a step's pressure solve leaves of the residual of the last step's pressure
    double upwinding = 0.25; ///< 0 is central, and 1 is third-order upwind
    double vorticityConfinement = 0;
    double smokeWeight = 0; ///< the excess density of pure smoke, as a share
};

struct LbmSettings {
    std::optional<double> latticeSpeed; ///< the cells that the expected speed crosses in a step; if given, it is kept
    std::optional<int> storage;         ///< the bits of a moment, 16 or 32
    double smagorinsky = 0.17;          ///< Lilly's (1967) constant
    int tracers = 0;
    std::optional<double> averageFrom; ///< seconds
};

enum class Interaction { None, Gravity, Contact };

struct Attractor {
    VectorFormulas position; ///< in t
    double strength = 0;     ///< G times a mass, in m^3/s^2; negative repels
    std::string where;       ///< file and line, for messages
};

/// A particle that is placed by hand.
struct Body {
    glm::dvec3 position{};
    glm::dvec3 velocity{};
    std::optional<double> mass; ///< kg; by default that of a fill's particles
};

struct ParticleSettings {
    Interaction interaction = Interaction::Contact;
    std::optional<double> timeStep;
    std::optional<double> lifetime;
    double drag = 0;                            ///< 1/s
    double softening = 0;                       ///< m; pulls fade within it
    double gravitationalConstant = 6.67430e-11; ///< CODATA 2018
    double radius = 0;                          ///< m; only spheres that collide feel it
    double restitution = 0.6;
    double friction = 0.3;
    double overlap = 0.2; ///< at the fastest impact to expect, in radii; less is stiffer, and takes more steps
    std::vector<Attractor> attractors;
    std::vector<Body> bodies;

    [[nodiscard]] bool collide() const { return interaction == Interaction::Contact; }
};

enum class ProceduralKind { Wave, Pattern, Edges };

struct ProceduralSettings {
    ProceduralKind kind = ProceduralKind::Wave;
    glm::ivec2 size{}; ///< vertices or pixels
    std::shared_ptr<const Image> image;
    double blur = 1; ///< standard deviation, in pixels
    bool sobel = true;
    bool throughPixelBuffer = false; ///< instead of straight into the texture
};

} // namespace spindrift
