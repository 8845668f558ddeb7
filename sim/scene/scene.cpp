// From a TOML document to a checked Scene.
#include "sim/scene/scene.hpp"

#include "sim/errors.hpp"
#include "sim/scene/document.hpp"
#include "sim/scene/readers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

namespace spindrift {
namespace {

constexpr double mostSpacingsAcross = 1 << 17; ///< Single precision then still resolves 0.4 % of a spacing.
constexpr double mostOutputTimes = 1e8;

std::string describe(glm::dvec3 point) {
    return fmt::format("[{:g}, {:g}, {:g}]", point.x, point.y, point.z);
}

std::string describe(const Bounds& bounds) {
    return fmt::format("{} to {}", describe(bounds.low), describe(bounds.high));
}

Surface readSurface(const Table& table, std::string_view key, const Words& allowed, const Scene& scene) {
    const std::string word = table.has(key) ? table.choice(key, allowed) : "wall";
    if (word == "open") {
        return Surface::Open;
    }
    return word == "no-slip" || (word == "wall" && scene.solver == "particles") ? Surface::NoSlip : Surface::Slip;
}

Domain readDomain(const Table& table, const Scene& scene) {
    Domain domain;
    domain.flat = table.flag("flat");
    domain.bounds = {flattened(table.vector("min"), domain), flattened(table.vector("max"), domain)};
    for (int axis = 0; axis < 3; ++axis) {
        if (domain.hasAxis(axis) && domain.bounds.size()[axis] < lengthLimits.low) {
            table.reject("max", fmt::format(R"(must be greater than "min" in {}{})", "xyz"[axis],
                                            axis == 1 ? "; for two dimensions, set flat = true" : ""));
        }
    }
    const Words names{"x_min", "x_max", "y_min", "y_max", "z_min", "z_max"};
    const Table faces = table.child("faces", "[domain.faces]", names);
    for (std::size_t face = 0; face < names.size(); ++face) {
        domain.faces.at(face) = readSurface(faces, names[face], {"wall", "no-slip", "slip", "open"}, scene);
    }
    return domain;
}

Shape readBox(const Table& table, const Domain& domain) {
    Bounds box{flattened(table.vector("min"), domain), flattened(table.vector("max"), domain)};
    if (any(lessThan(box.high, box.low))) {
        table.reject("max", R"(must not be less than "min" along any axis)");
    }
    if (domain.flat) {
        // Deep enough that no point of the plane is nearest to the front or back.
        box.high.y = length(box.size()) + length(domain.bounds.size());
        box.low.y = -box.high.y;
    }
    const glm::ivec3 thin(equal(box.low, box.high));
    if (thin.x + thin.y + thin.z > 1) {
        table.reject("is a line or a point; a plate is thin along one axis only");
    }
    return makeBox(box.low, box.high);
}

Shape readCylinder(const Table& table, const Domain& domain) {
    if (distance(table.vector("from"), table.vector("to")) < lengthLimits.low) {
        table.reject("to", R"(must differ from "from")");
    }
    const glm::dvec3 from = flattened(table.vector("from"), domain);
    const glm::dvec3 to = flattened(table.vector("to"), domain);
    const double radius = table.number("radius", lengthLimits);
    return distance(from, to) < lengthLimits.low ? makeSphere(from, radius) : makeCylinder(from, to, radius);
}

Shape readShape(const Table& table, const Domain& domain) {
    if (std::ranges::count_if(Words{"box", "sphere", "cylinder"},
                              [&](std::string_view key) { return table.has(key); }) != 1) {
        table.reject(R"(needs exactly one shape: "box", "sphere" or "cylinder")");
    }
    Shape shape{};
    if (table.has("box")) {
        shape = readBox(table.child("box", "the box", {"min", "max"}), domain);
    } else if (table.has("cylinder")) {
        shape = readCylinder(table.child("cylinder", "the cylinder", {"from", "to", "radius"}), domain);
    } else {
        const Table sphere = table.child("sphere", "the sphere", {"center", "radius"});
        shape = makeSphere(flattened(sphere.vector("center"), domain), sphere.number("radius", lengthLimits));
    }
    if (!boundsOf(shape).touches(domain.bounds)) {
        table.reject(
            fmt::format("lies outside the domain, which is {}; lengths are in metres", describe(domain.bounds)));
    }
    return shape;
}

VectorFormulas readVelocity(const Table& table, const VectorFormulas& otherwise) {
    return table.has("velocity") ? table.formulas("velocity", R"(["2*z", 0, 0])") : otherwise;
}

void readFluidAndFills(const Table& root, Scene& scene) {
    const Table table = root.child("fluid", "[fluid]", {"density", "viscosity", "gravity", "velocity"});
    if (scene.solver == "particles") {
        table.rejectAny({"viscosity"}, "means nothing to the particles solver, which has particles.drag");
    }
    Fluid& fluid = scene.fluid;
    fluid.density = table.optionalNumber("density", {1e-6, 1e6}).value_or(fluid.density);
    fluid.viscosity = table.optionalNumber("viscosity", {0, 1e6}).value_or(fluid.viscosity);
    fluid.gravity = flattened(table.optionalVector("gravity").value_or(fluid.gravity), scene.domain);
    const VectorFormulas velocity = readVelocity(table, {"0", "0", "0"});
    for (const Table& fill : root.children("fill", {"box", "sphere", "cylinder", "velocity"})) {
        scene.fills.push_back({readShape(fill, scene.domain), readVelocity(fill, velocity), fill.where()});
    }
}

std::string claimName(const Table& table, const std::string& name, std::set<std::string>& taken) {
    if (!taken.insert(name).second) {
        table.reject("name", fmt::format(R"(is "{}", which is already in use)", name));
    }
    return name;
}

void readSolids(const Table& root, Scene& scene) {
    std::set<std::string> names;
    for (const Table& table : root.children("solid", {"name", "box", "sphere", "cylinder", "surface"})) {
        scene.solids.push_back({table.has("name") ? claimName(table, table.text("name"), names)
                                                  : fmt::format("solid {}", scene.solids.size()),
                                readShape(table, scene.domain),
                                readSurface(table, "surface", {"wall", "no-slip", "slip"}, scene)});
    }
}

void checkGaugePlace(const Table& table, const Gauge& gauge, const Scene& scene) {
    const Bounds& domain = scene.domain.bounds;
    const double tolerance = 1e-3 * scene.domain.spacing;
    const bool isLine = gauge.kind == GaugeKind::Height;
    if (!domain.grown(tolerance).contains({gauge.at.x, gauge.at.y, isLine ? domain.low.z : gauge.at.z})) {
        table.reject("at", fmt::format("is outside the domain, which is {}", describe(domain)));
    }
    for (const Solid& solid : scene.solids) {
        const Bounds bounds = boundsOf(solid.shape);
        const glm::dvec3 point(gauge.at.x, gauge.at.y, isLine ? bounds.center().z : gauge.at.z);
        const double gap = signedDistance(solid.shape, point);
        // Half a spacing lets a gauge on a curved wall be given in round numbers.
        if (!isLine && gap < -0.5 * scene.domain.spacing) {
            table.reject("at", fmt::format(R"(is {:g} m inside "{}"; put it on the surface)", -gap, solid.name));
        }
        const glm::bvec3 thin = lessThan(bounds.size(), glm::dvec3(tolerance));
        if (gap < tolerance && (thin.x || thin.y || (thin.z && !isLine))) {
            table.reject("at", fmt::format(R"(is in the plate "{}", which has two sides; move it {:g} m toward one)",
                                           solid.name, 10 * tolerance));
        }
    }
}

Gauge readGauge(const Table& table, const Scene& scene) {
    const std::map<std::string, GaugeKind> kinds{{"height", GaugeKind::Height},
                                                 {"pressure", GaugeKind::Pressure},
                                                 {"velocity", GaugeKind::Velocity},
                                                 {"volume", GaugeKind::Volume}};
    Gauge gauge{table.text("name"), kinds.at(table.choice("kind", {"height", "pressure", "velocity", "volume"}))};
    if (gauge.kind == GaugeKind::Volume) {
        table.rejectAny({"at"}, "is a point, and a volume needs a box, sphere or cylinder");
        gauge.region = readShape(table, scene.domain);
    } else {
        table.rejectAny({"box", "sphere", "cylinder"}, R"(needs kind = "volume"; other gauges stand "at" a point)");
        gauge.at = flattened(table.vector("at"), scene.domain);
        checkGaugePlace(table, gauge, scene);
    }
    return gauge;
}

void readGauges(const Table& root, Scene& scene) {
    std::set<std::string> names{"time"};
    for (const Table& table : root.children("gauge", {"name", "kind", "at", "box", "sphere", "cylinder"})) {
        scene.gauges.push_back(readGauge(table, scene));
        for (const std::string& column : gaugeColumns({scene.gauges.back()})) {
            claimName(table, column, names);
        }
    }
}

/// How many particles a run takes about as long with on this device as on any other.
double suitableCount(const Scene& scene, double deviceSpeed) {
    const double dimensions = scene.domain.dimensions();
    const double speed = std::max(deviceSpeed, 1.0);
    const bool isLiquid = scene.solver == "sph";
    if (isLiquid || scene.particles.collide()) {
        // The work grows with the particles and, through the time step, with one more power of the spacing.
        return (isLiquid ? 20000 : 2000) * std::pow(speed, dimensions / (dimensions + 1)) / (scene.domain.flat ? 4 : 1);
    }
    return scene.particles.interaction == Interaction::Gravity ? 6000 * std::sqrt(speed) : 50000 * speed;
}

/// To two digits.
double suitableSpacing(const Scene& scene, double deviceSpeed) {
    const double volume = filledVolume(scene);
    const double spacing = volume > 0
                               ? std::pow(volume / suitableCount(scene, deviceSpeed), 1.0 / scene.domain.dimensions())
                               : length(scene.domain.bounds.size()) / 100;
    return std::stod(fmt::format("{:.2g}", spacing));
}

void readSpacing(const Table& table, Scene& scene, double deviceSpeed) {
    Domain& domain = scene.domain;
    const std::optional<double> implied = spacingForRadius(scene.particles);
    domain.spacingWasChosen = !table.has("spacing") && !implied;
    domain.spacing = table.has("spacing") ? table.number("spacing", lengthLimits)
                                          : implied.value_or(suitableSpacing(scene, deviceSpeed));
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
    const Table time = root.child("time", "[time]", {"end", "fps"});
    scene.end = time.optionalNumber("end", {0, 1e9}).value_or(5);
    scene.framesPerSecond = time.optionalNumber("fps", {1e-6, 1e9}).value_or(scene.framesPerSecond);
    const Table output = root.child("output", "[output]", {"gauge_interval", "formats"});
    scene.gaugeInterval = output.optionalNumber("gauge_interval", {1e-9, 1e9}).value_or(1 / scene.framesPerSecond);
    if (scene.end * std::max(scene.framesPerSecond, 1 / scene.gaugeInterval) > mostOutputTimes) {
        root.reject(fmt::format("asks for more than {:g} frames or gauge rows; lower time.end or time.fps, or raise "
                                "output.gauge_interval",
                                mostOutputTimes));
    }
    if (output.has("formats") &&
        !(output.required("formats").is_array() && output.required("formats").as_array()->empty())) {
        output.reject("formats", "must be []: this version writes gauges and statistics, and exports no fields");
    }
}

void readCamera(const Table& root, Scene& scene) {
    const Table table = root.child("camera", "[camera]", {"position", "target", "fov"});
    CameraSettings& camera = scene.camera;
    camera.position = table.optionalVector("position");
    camera.target = table.optionalVector("target");
    camera.fieldOfView = table.optionalNumber("fov", {1, 150}).value_or(camera.fieldOfView);
    if (camera.position == camera.target.value_or(scene.domain.bounds.center())) {
        table.reject("position", "is the very point that the camera looks at");
    }
}

void readLook(const Table& root, Scene& scene) {
    const Table table = root.child("look", "[look]", {"max_speed", "style"});
    const bool isSheet = scene.solver == "procedural";
    if (isSheet) {
        table.rejectAny({"max_speed"}, "means nothing to the wave, which is coloured by height");
    }
    scene.colorSpeed = table.optionalNumber("max_speed", {1e-9, 1e9});
    const bool arePoints = scene.solver == "particles" && !scene.particles.collide();
    const Words styles = isSheet ? Words{"surface", "wireframe", "points"} : Words{"spheres", "glow"};
    const std::map<std::string, Style> named{{"spheres", Style::Spheres},
                                             {"glow", Style::Glow},
                                             {"points", Style::Points},
                                             {"wireframe", Style::Wireframe},
                                             {"surface", Style::Surface}};
    scene.style = named.at(table.has("style") ? table.choice("style", styles) : std::string(styles[arePoints ? 1 : 0]));
}

void readMatter(const Table& root, Scene& scene, double deviceSpeed) {
    if (!root.has("domain")) {
        root.reject("needs a [domain] with min and max");
    }
    const Table domain = root.child("domain", "[domain]", {"min", "max", "spacing", "flat", "faces", "motion"});
    scene.domain = readDomain(domain, scene);
    readFluidAndFills(root, scene);
    readSolids(root, scene);
    const bool isLiquid = scene.solver == "sph";
    if (isLiquid) {
        scene.sph = readSph(root);
        scene.domain.motion = readMotion(domain, scene);
    } else {
        root.rejectAny({"gauge"}, "measures a liquid, and the particles solver has none");
        domain.rejectAny({"motion"}, "is for the sph solver; the particles solver's walls stand still");
        scene.particles = readParticles(root, scene.domain);
    }
    if (!(filledVolume(scene) > 0) && scene.particles.bodies.empty()) {
        root.reject(fmt::format("has no {} in its domain; add a [[fill]] with a box, sphere or cylinder",
                                isLiquid ? "liquid" : "particles"));
    }
    readSpacing(domain, scene, deviceSpeed);
    if (!isLiquid) {
        fitParticles(root, scene);
    }
    readGauges(root, scene);
}

} // namespace

std::vector<std::string> gaugeColumns(const std::vector<Gauge>& gauges) {
    std::vector<std::string> columns;
    for (const Gauge& gauge : gauges) {
        for (const std::string_view ending : gauge.kind == GaugeKind::Velocity ? Words{".x", ".y", ".z"} : Words{""}) {
            columns.push_back(gauge.name + std::string(ending));
        }
    }
    return columns;
}

double filledVolume(const Scene& scene) {
    double volume = 0;
    for (const Fill& fill : scene.fills) {
        const Bounds within = boundsOf(fill.shape).clippedTo(scene.domain.bounds);
        volume += std::min(volumeOf(fill.shape, scene.domain.flat),
                           volumeOf(makeBox(within.low, within.high), scene.domain.flat));
    }
    return std::min(volume, volumeOf(makeBox(scene.domain.bounds.low, scene.domain.bounds.high), scene.domain.flat));
}

Scene parseScene(std::string_view text, const std::string& name, const SceneOptions& options) {
    toml::table document = parseDocument(text, name, options.overrides);
    // The last six are solvers' settings, which other solvers pass over.
    const Table root(document, "the scene",
                     {"solver", "domain", "time", "fluid", "fill", "solid", "gauge", "output", "camera", "look", "sph",
                      "flip", "grid", "lbm", "particles", "procedural"});
    Scene scene;
    scene.name = name;
    scene.solver = root.has("solver") ? root.choice("solver", {"sph", "particles", "procedural"}) : "sph";
    readTimes(root, scene);
    if (scene.solver == "procedural") {
        readProcedural(root, scene);
    } else {
        readMatter(root, scene, options.deviceSpeed);
        document["domain"].as_table()->insert("spacing", scene.domain.spacing);
    }
    readCamera(root, scene);
    readLook(root, scene);

    // The text is saved in another folder.
    const auto makeAbsolute = [&](std::string& path) {
        path = std::filesystem::absolute(pathFrom(scene, path)).string();
    };
    if (scene.procedural.image) {
        makeAbsolute(document["procedural"]["image"].ref<std::string>());
    }
    if (scene.domain.motion && scene.domain.motion->table) {
        makeAbsolute(document["domain"]["motion"]["table"].ref<std::string>());
    }
    std::ostringstream written;
    written << document << '\n';
    scene.text = written.str();
    return scene;
}

} // namespace spindrift
