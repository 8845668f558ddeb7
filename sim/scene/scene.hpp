// A checked scene, in SI units with z up. docs/scenes.md describes the file that it comes from.
//
// In a flat scene everything lies at y = 0: the domain has no depth, and volumes and forces are per metre of y.
#pragma once

#include "sim/geometry/mass_properties.hpp"
#include "sim/scene/solver_settings.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

namespace spindrift {

enum class Surface { Slip, NoSlip, Open, Periodic };

/// What a face of the domain imposes on a fluid that fills it.
struct FaceValues {
    std::optional<VectorFormulas> velocity; ///< in x, y, z and t
    std::optional<double> temperature;
    std::string where;
};

/// What a fill or an emitter gives a fluid that fills the domain.
struct Dose {
    double smoke = 1;
    double temperature = 0; ///< kelvins above the surroundings
};

struct Domain {
    Bounds bounds;
    double spacing = 0;            ///< metres
    bool spacingWasChosen = false; ///< for this device
    bool flat = false;
    std::array<Surface, 6> faces{};  ///< x_min, x_max, y_min, y_max, z_min, z_max
    std::array<double, 6> beaches{}; ///< metres before each face in which waves are absorbed
    std::array<FaceValues, 6> faceValues{};
    std::optional<int> maxParticles;
    /// Of the whole tank. All else in a scene, and all that is read from it, is in the tank's frame.
    std::optional<MotionSettings> motion;

    [[nodiscard]] int dimensions() const { return flat ? 2 : 3; }
    [[nodiscard]] double volume() const { return volumeOf(makeBox(bounds.low, bounds.high), flat); }
    [[nodiscard]] bool hasAxis(int axis) const { return !flat || axis != 1; }
    [[nodiscard]] Surface face(int axis, bool upper) const { return faces.at(2 * axis + (upper ? 1 : 0)); }

    [[nodiscard]] bool isWall(int axis, bool upper) const {
        return face(axis, upper) == Surface::Slip || face(axis, upper) == Surface::NoSlip;
    }

    /// Zero along an axis whose faces are not periodic.
    [[nodiscard]] glm::dvec3 period() const {
        return bounds.size() *
               glm::dvec3(faces[0] == Surface::Periodic, faces[2] == Surface::Periodic, faces[4] == Surface::Periodic);
    }
};

struct Fluid {
    double density = 1000;   ///< kg/m^3
    double viscosity = 1e-6; ///< kinematic, m^2/s
    glm::dvec3 gravity{0, 0, -9.81};
    double surfaceTension = 0;              ///< N/m
    double thermalExpansion = 1 / 293.0;    ///< 1/K
    double thermalDiffusivity = 2.1e-5;     ///< m^2/s
    VectorFormulas velocity{"0", "0", "0"}; ///< at the start, in x, y and z
};

struct Fill {
    Shape shape{};
    VectorFormulas velocity; ///< in x, y and z
    std::string where;       ///< file and line, for messages
    Dose dose{};
};

struct Solid {
    std::string name;
    Shape shape{};
    Surface surface = Surface::Slip;
    std::optional<MotionSettings> motion{};
    std::optional<double> density{}; ///< of a free body
    MassProperties mass{};           ///< only if it moves, or a gauge reads it
    bool isImage = false;            ///< of another, across a periodic face

    [[nodiscard]] bool moves() const { return motion || density; }
};

struct Emitter {
    Shape shape{};
    glm::dvec3 velocity{};
    double start = 0; ///< seconds
    double stop = 0;
    double section = 0; ///< m^2: its outline, as seen along the velocity
    std::string where;
    Dose dose{};
};

enum class GaugeKind { Height, Pressure, Velocity, Smoke, Temperature, Volume, Force, Moment, Position };

/// What can be sampled at a point, or drawn.
enum class Quantity { Pressure, Velocity, Smoke, Temperature, Vorticity, Vortices };

struct Gauge {
    std::string name;
    GaugeKind kind = GaugeKind::Height;
    glm::dvec3 at{};
    Shape region{}; ///< of a volume
    int solid = -1; ///< of a force, a moment or a position
    bool averaged = false;

    [[nodiscard]] bool isVector() const { return kind == GaugeKind::Velocity || solid >= 0; }
};

enum class Style { Spheres, Glow, Points, Wireframe, Surface, Volume, Slice, Water, Streamlines };
enum class Palette { Ocean, Ember, Meadow };

/// How a field is drawn.
struct FieldLook {
    Quantity quantity = Quantity::Smoke;
    bool averaged = false;
    std::optional<double> top;   ///< of the colour map
    std::optional<double> level; ///< of a surface
    int sliceAxis = 1;
    double sliceAt = 0; ///< m
};

/// Where the camera is at a time.
struct CameraKey {
    double time = 0;
    glm::dvec3 position{};
    glm::dvec3 target{};
};

struct CameraSettings {
    std::optional<glm::dvec3> position;
    std::optional<glm::dvec3> target;
    double fieldOfView = 30; ///< vertical, degrees
    double orbit = 0;        ///< degrees a simulated second, about z
    std::vector<CameraKey> keys;
};

/// What `run` writes beside gauges and statistics.
struct OutputSettings {
    std::vector<std::string> formats;
    std::vector<std::string> fields;
    double checkpointInterval = 300; ///< seconds on the wall clock

    [[nodiscard]] bool has(std::string_view field) const { return std::ranges::contains(fields, field); }
};

struct Scene {
    std::string name; ///< the file or preset, for messages
    std::string solver;
    Domain domain;
    double end = 0;     ///< seconds
    double horizon = 0; ///< The solver sizes its steps for what happens until then.
    double framesPerSecond = 60;
    double gaugeInterval = 0; ///< seconds
    Fluid fluid;
    SphSettings sph;
    FlipSettings flip;
    GridSettings grid;
    LbmSettings lbm;
    ParticleSettings particles;
    ProceduralSettings procedural;
    std::vector<Fill> fills;
    std::vector<Solid> solids;
    std::vector<Emitter> emitters;
    std::vector<Shape> drains;
    std::vector<Gauge> gauges;
    std::vector<std::string> meshReports; ///< a line for each mesh
    CameraSettings camera;
    OutputSettings output;
    Style style = Style::Spheres;
    std::string styleName;
    std::vector<std::string> styles; ///< the names of all that could draw it
    Palette palette = Palette::Ocean;
    bool hasLegend = true;
    bool isDrawn = false; ///< by `record` or `view`, which export nothing
    FieldLook fieldLook;
    std::optional<double> colorSpeed; ///< m/s at the top of the colour map
    std::string text;                 ///< TOML that gives this scene again, with the overrides and the spacing

    /// Whether the fluid fills the domain, rather than having a surface.
    [[nodiscard]] bool fillsDomain() const { return solver == "grid" || solver == "lbm"; }
    [[nodiscard]] bool isLiquid() const { return solver == "sph" || solver == "flip"; }
    [[nodiscard]] bool hasFluid() const { return isLiquid() || fillsDomain(); }
    [[nodiscard]] bool hasScalars() const {
        return !fills.empty() || !emitters.empty() ||
               std::ranges::any_of(domain.faceValues,
                                   [](const FaceValues& face) { return face.temperature.has_value(); });
    }
    [[nodiscard]] bool showsImage() const { return procedural.kind != ProceduralKind::Wave; }

    /// What pressure can balance: nothing along a periodic axis.
    [[nodiscard]] glm::dvec3 restingGravity() const { return fluid.gravity * step(domain.period(), glm::dvec3(0)); }
    [[nodiscard]] glm::dvec3 drivingGravity() const { return fluid.gravity - restingGravity(); }
};

struct SceneOptions {
    std::vector<std::string> overrides; ///< each "table.key=VALUE"
    double deviceSpeed = 1;             ///< DeviceInfo::relativeSpeed; it sets the spacing where the scene gives none
    std::optional<double> spacing{};    ///< One that was chosen so before, in place of a new choice.
};

/// Reads a TOML file, or the preset of that name. All of these throw InputError.
Scene loadScene(const std::string& fileOrPreset, const SceneOptions& options = {});
Scene parseScene(std::string_view text, const std::string& name, const SceneOptions& options = {});

/// The first key that makes the texts of two scenes differ in their physics, with both values; empty if none does.
std::string physicsDifference(std::string_view before, std::string_view now);

struct Preset {
    std::string name;
    std::string summary;
    std::string_view text;
};

const std::vector<Preset>& presets();
const Preset& findPreset(const std::string& name);

/// A name for each number that the gauges read; a vector has three.
std::vector<std::string> gaugeColumns(const std::vector<Gauge>& gauges);

/// An upper bound.
double volumeWithin(const Domain& domain, const Shape& shape);
/// An upper bound, which counts overlaps twice.
double filledVolume(const Scene& scene);

} // namespace spindrift
