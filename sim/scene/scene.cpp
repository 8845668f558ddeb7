// From a TOML document to a checked Scene.
#include "sim/scene/scene.hpp"

#include "sim/scene/document.hpp"
#include "sim/scene/readers.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <sstream>

namespace spindrift {
namespace {

constexpr double mostSpacingsAcross = 1 << 17; ///< Single precision then still resolves 0.4 % of a spacing.

VectorFormulas readVelocity(const Table& table, const VectorFormulas& otherwise) {
    return table.has("velocity") ? table.formulas("velocity", R"(["2*z", 0, 0])") : otherwise;
}

void readFluidAndFills(const Table& root, Scene& scene) {
    const Table table = root.child("fluid");
    if (scene.solver == "particles") {
        table.rejectAny({"viscosity"}, "means nothing to the particles solver, which has particles.drag");
        table.rejectAny({"surface_tension"}, "means nothing to the particles solver");
    }
    if (scene.solver == "flip") {
        table.rejectAny({"surface_tension"}, "is for the sph solver");
    }
    Fluid& fluid = scene.fluid;
    if (scene.fillsDomain()) {
        table.rejectAny({"surface_tension"}, "needs a surface, and this solver's fluid fills the domain");
        fluid = {.density = 1.2, .viscosity = 1.5e-5, .gravity = {}};
    }
    if (scene.solver != "grid") {
        table.rejectAny({"thermal_expansion", "thermal_diffusivity"}, forGridOnly);
    }
    fluid.thermalExpansion = table.optionalNumber("thermal_expansion").value_or(fluid.thermalExpansion);
    fluid.thermalDiffusivity = table.optionalNumber("thermal_diffusivity").value_or(fluid.thermalDiffusivity);
    fluid.density = table.optionalNumber("density").value_or(fluid.density);
    fluid.viscosity = table.optionalNumber("viscosity").value_or(fluid.viscosity);
    fluid.surfaceTension = table.optionalNumber("surface_tension").value_or(0);
    fluid.gravity = flattened(table.optionalVector("gravity").value_or(fluid.gravity), scene.domain);
    fluid.velocity = readVelocity(table, fluid.velocity);
    for (const Table& fill : root.children("fill")) {
        scene.fills.push_back(
            {readRegion(fill, scene), readVelocity(fill, fluid.velocity), fill.where(), readDose(fill, scene)});
    }
}

/// How many particles or full cells a run takes about as long with on this device as on any other.
double suitableCount(const Scene& scene, double deviceSpeed) {
    const double dimensions = scene.domain.dimensions();
    const double speed = std::max(deviceSpeed, 1.0);
    const bool isLiquid = scene.isLiquid();
    if (scene.solver == "flip") {
        return 8000 * std::pow(speed, dimensions / (dimensions + 1));
    }
    if (scene.solver == "lbm") {
        return (scene.domain.flat ? 40000 : 400000) * std::pow(speed, dimensions / (dimensions + 1));
    }
    if (scene.fillsDomain()) {
        return (scene.domain.flat ? 30000 : 150000) * std::pow(speed, dimensions / (dimensions + 1));
    }
    if (isLiquid || scene.particles.collide()) {
        // The work grows with the particles and, through the time step, with one more power of the spacing.
        return (isLiquid ? 20000 : 2000) * std::pow(speed, dimensions / (dimensions + 1)) / (scene.domain.flat ? 4 : 1);
    }
    return scene.particles.interaction == Interaction::Gravity ? 6000 * std::sqrt(speed) : 50000 * speed;
}

/// To two digits. Of what is emitted, a tenth of the domain is taken to be there at once.
double suitableSpacing(const Scene& scene, double deviceSpeed) {
    double emitted = 0;
    for (const Emitter& emitter : scene.emitters) {
        emitted += emitter.section * length(emitter.velocity) *
                   std::max(std::min(emitter.stop, scene.end) - emitter.start, 0.0);
    }
    const double whole = scene.domain.volume();
    // An empty cell of the flip solver costs a few hundredths of a full one.
    const double liquid =
        filledVolume(scene) + std::min(emitted, 0.1 * whole) + (scene.solver == "flip" ? 0.03 * whole : 0);
    const double volume = scene.fillsDomain() ? whole : liquid;
    const double spacing = volume > 0
                               ? std::pow(volume / suitableCount(scene, deviceSpeed), 1.0 / scene.domain.dimensions())
                               : length(scene.domain.bounds.size()) / 100;
    // Liquid beside a mesh costs many times as much as the rest.
    double area = 0;
    for (const Solid& solid : scene.solids) {
        area += solid.shape.mesh ? solid.shape.mesh->report().area : 0;
    }
    const double forMeshes = std::sqrt(20 * area / suitableCount(scene, deviceSpeed));
    double chosen = std::clamp(forMeshes, spacing, 2 * spacing);
    for (int axis = 0; axis < 3; ++axis) {
        const double across = scene.domain.period()[axis] > 0 ? std::max(leastSpacingsInPeriod(scene), 2.0) : 2;
        // Rounding may add a twentieth.
        chosen =
            std::min(chosen, scene.domain.hasAxis(axis) ? 0.95 * scene.domain.bounds.size()[axis] / across : chosen);
    }
    return std::stod(fmt::format("{:.2g}", chosen));
}

void readSpacing(const Table& table, Scene& scene, const SceneOptions& options) {
    Domain& domain = scene.domain;
    const std::optional<double> implied = spacingForRadius(scene.particles).or_else([&] { return options.spacing; });
    domain.spacingWasChosen = !table.has("spacing") && !implied;
    domain.spacing =
        table.has("spacing") ? table.number("spacing") : implied.value_or(suitableSpacing(scene, options.deviceSpeed));
    for (int axis = 0; axis < 3; ++axis) {
        const double extent = domain.bounds.size()[axis];
        if (domain.hasAxis(axis) && !(extent >= 2 * domain.spacing && extent <= mostSpacingsAcross * domain.spacing)) {
            table.reject("spacing",
                         fmt::format("is {:g} m, but the domain is {:g} m along {}; it must be from 2 to {} spacings",
                                     domain.spacing, extent, "xyz"[axis], mostSpacingsAcross));
        }
    }
}

void readTimes(const Table& root, Scene& scene) {
    const Table time = root.child("time");
    scene.end = time.optionalNumber("end").value_or(5);
    scene.horizon = time.optionalNumber("horizon").value_or(scene.end);
    scene.framesPerSecond = time.optionalNumber("fps").value_or(scene.framesPerSecond);
}

void readMatter(const Table& root, Scene& scene, const SceneOptions& options) {
    if (!root.has("domain")) {
        root.reject("needs a [domain] with min and max");
    }
    const Table domain = root.child("domain");
    scene.domain = readDomain(domain, scene);
    readFluidAndFills(root, scene);
    readSolids(root, scene);
    const bool isLiquid = scene.isLiquid();
    if (isLiquid) {
        if (scene.solver == "sph") {
            scene.sph = readSph(root);
        } else {
            scene.flip = readFlip(root);
        }
        scene.domain.motion = readMotion(domain, scene, scene.domain.bounds.center());
        readEmittersAndDrains(root, scene);
    } else if (scene.fillsDomain()) {
        domain.rejectAny({"max_particles", "motion"}, "is for the sph and flip solvers");
        if (scene.solver == "grid") {
            scene.grid = readGrid(root);
            readEmittersAndDrains(root, scene);
        } else {
            root.rejectAny({"emitter", "drain"}, "is for the sph, flip and grid solvers; lbm has inflows and tracers");
            scene.lbm = readLbm(root, scene);
        }
    } else {
        root.rejectAny({"gauge"}, "measures a fluid, and the particles solver has none");
        root.rejectAny({"emitter", "drain"}, "is for a fluid; the particles solver has particles.lifetime");
        domain.rejectAny({"max_particles"}, "limits emitters, and the particles solver has none");
        domain.rejectAny({"motion"}, "is for a liquid; the particles solver's walls stand still");
        scene.particles = readParticles(root, scene.domain);
    }
    if (!scene.fillsDomain() && !(filledVolume(scene) > 0) && scene.particles.bodies.empty() &&
        scene.emitters.empty()) {
        root.reject(
            fmt::format("has no {} in its domain; add a [[fill]] with a shape", isLiquid ? "liquid" : "particles"));
    }
    readSpacing(domain, scene, options);
    if (!scene.hasFluid()) {
        fitParticles(root, scene);
    }
    readGauges(root, scene);
    addPeriodicImages(root, scene);
}

} // namespace

double volumeWithin(const Domain& domain, const Shape& shape) {
    const Bounds within = boundsOf(shape).clippedTo(domain.bounds);
    return std::min(volumeOf(shape, domain.flat), volumeOf(makeBox(within.low, within.high), domain.flat));
}

double filledVolume(const Scene& scene) {
    double volume = 0;
    for (const Fill& fill : scene.fills) {
        volume += volumeWithin(scene.domain, fill.shape);
    }
    return std::min(volume, scene.domain.volume());
}

Scene parseScene(std::string_view text, const std::string& name, const SceneOptions& options) {
    toml::table document = parseDocument(text, name, options.overrides);
    const Table root(document, keyTables().front());
    Scene scene;
    scene.name = name;
    scene.solver = root.has("solver") ? root.choice("solver") : "sph";
    readTimes(root, scene);
    if (scene.solver == "procedural") {
        readProcedural(root, scene);
    } else {
        readMatter(root, scene, options);
        document["domain"].as_table()->insert("spacing", scene.domain.spacing);
    }
    readCamera(root, scene);
    readLook(root, scene);
    readOutput(root, scene);

    // The document is saved in another folder.
    forEachPath(document, [&](std::string& path) { path = std::filesystem::absolute(pathFrom(scene, path)).string(); });
    std::ostringstream written;
    written << document << '\n';
    scene.text = written.str();
    return scene;
}

} // namespace spindrift
