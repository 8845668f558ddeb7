// A checked scene, in SI units with z up. docs/scenes.md describes the file that it comes from.
//
// In a flat scene everything lies at y = 0: the domain has no depth, and volumes and forces are per metre of y.
#pragma once

#include "sim/geometry/motion.hpp"
#include "sim/geometry/shape.hpp"
#include "sim/scene/solver_settings.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace spindrift {

enum class Surface { Slip, NoSlip, Open };

struct Domain {
    Bounds bounds;
    double spacing = 0; ///< metres
    bool spacingWasChosen = false;
    bool flat = false;
    std::array<Surface, 6> faces{}; ///< x_min, x_max, y_min, y_max, z_min, z_max
    /// Of the whole tank. All else in a scene, and all that is read from it, is in the tank's frame.
    std::optional<MotionSettings> motion;

    [[nodiscard]] int dimensions() const { return flat ? 2 : 3; }
    [[nodiscard]] bool hasAxis(int axis) const { return !flat || axis != 1; }
    [[nodiscard]] Surface face(int axis, bool upper) const { return faces.at(2 * axis + (upper ? 1 : 0)); }
};

struct Fluid {
    double density = 1000;   ///< kg/m^3
    double viscosity = 1e-6; ///< kinematic, m^2/s
    glm::dvec3 gravity{0, 0, -9.81};
};

struct Fill {
    Shape shape{};
    VectorFormulas velocity; ///< in x, y and z
    std::string where;       ///< file and line, for messages
};

struct Solid {
    std::string name;
    Shape shape{};
    Surface surface = Surface::Slip;
};

enum class GaugeKind { Height, Pressure, Velocity, Volume };

struct Gauge {
    std::string name;
    GaugeKind kind = GaugeKind::Height;
    glm::dvec3 at{};
    Shape region{}; ///< of a volume
};

enum class Style { Spheres, Glow, Points, Wireframe, Surface };

struct CameraSettings {
    std::optional<glm::dvec3> position;
    std::optional<glm::dvec3> target;
    double fieldOfView = 30; ///< vertical, degrees
};

struct Scene {
    std::string name; ///< the file or preset, for messages
    std::string solver;
    Domain domain;
    double end = 0; ///< seconds
    double framesPerSecond = 60;
    double gaugeInterval = 0; ///< seconds
    Fluid fluid;
    SphSettings sph;
    ParticleSettings particles;
    ProceduralSettings procedural;
    std::vector<Fill> fills;
    std::vector<Solid> solids;
    std::vector<Gauge> gauges;
    CameraSettings camera;
    Style style = Style::Spheres;
    std::optional<double> colorSpeed; ///< m/s at the top of the colour map
    std::string text;                 ///< TOML that gives this scene again, with the overrides and the spacing

    [[nodiscard]] bool showsImage() const { return procedural.kind != ProceduralKind::Wave; }
};

struct SceneOptions {
    std::vector<std::string> overrides; ///< each "table.key=VALUE"
    double deviceSpeed = 1;             ///< DeviceInfo::relativeSpeed; it sets the spacing where the scene gives none
};

/// Reads a TOML file, or the preset of that name. All of these throw InputError.
Scene loadScene(const std::string& fileOrPreset, const SceneOptions& options = {});
Scene parseScene(std::string_view text, const std::string& name, const SceneOptions& options = {});

struct Preset {
    std::string name;
    std::string summary;
    std::string_view text;
};

const std::vector<Preset>& presets();
const Preset& findPreset(const std::string& name);

/// A name for each number that the gauges read; a vector has three.
std::vector<std::string> gaugeColumns(const std::vector<Gauge>& gauges);

/// An upper bound, which counts overlaps twice.
double filledVolume(const Scene& scene);

} // namespace spindrift
