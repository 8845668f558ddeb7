// From a TOML document to a checked Scene.
#include "sim/scene/scene.hpp"

#include "sim/errors.hpp"
#include "sim/scene/document.hpp"
#include "sim/scene/formula.hpp"
#include "sim/scene/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

namespace spindrift {
namespace {

constexpr Limits lengthLimits{1e-7, 1e7};
constexpr double mostSpacingsAcross = 1 << 17; ///< Single precision then still resolves 0.4 % of a spacing.
constexpr double mostOutputTimes = 1e8;
constexpr double particlesForACpu = 20000;

std::string describe(glm::dvec3 point) {
    return fmt::format("[{:g}, {:g}, {:g}]", point.x, point.y, point.z);
}

std::string describe(const Bounds& bounds) {
    return fmt::format("{} to {}", describe(bounds.low), describe(bounds.high));
}

glm::dvec3 flattened(glm::dvec3 vector, const Domain& domain) {
    return {vector.x, domain.flat ? 0 : vector.y, vector.z};
}

Surface readSurface(const Table& table, std::string_view key, const Words& allowed) {
    const std::string word = table.has(key) ? table.choice(key, allowed) : "wall";
    if (word == "open") {
        return Surface::Open;
    }
    return word == "no-slip" ? Surface::NoSlip : Surface::Slip;
}

Domain readDomain(const Table& table) {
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
        domain.faces.at(face) = readSurface(faces, names[face], {"wall", "no-slip", "slip", "open"});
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

VelocityFormulas readVelocity(const Table& table, VelocityFormulas formulas) {
    if (!table.has("velocity")) {
        return formulas;
    }
    const toml::array* array = table.required("velocity").as_array();
    for (std::size_t axis = 0; axis < formulas.size(); ++axis) {
        const toml::node* node = array != nullptr && array->size() == formulas.size() ? array->get(axis) : nullptr;
        if (node == nullptr || !(node->is_string() || (node->is_number() && std::isfinite(node->value_or(0.0))))) {
            table.reject("velocity", R"(must be three numbers or formulas, such as ["2*z", 0, 0])");
        }
        formulas.at(axis) = node->value_or(fmt::format("{}", node->value_or(0.0)));
        try {
            const Formula checked(formulas.at(axis));
        } catch (const InputError& error) {
            table.reject("velocity", fmt::format(R"(has a faulty formula "{}": {})", formulas.at(axis), error.what()));
        }
    }
    return formulas;
}

void readFluidAndFills(const Table& root, Scene& scene) {
    const Table table = root.child("fluid", "[fluid]", {"density", "viscosity", "gravity", "velocity"});
    Fluid& fluid = scene.fluid;
    fluid.density = table.optionalNumber("density", {1e-6, 1e6}).value_or(fluid.density);
    fluid.viscosity = table.optionalNumber("viscosity", {0, 1e6}).value_or(fluid.viscosity);
    fluid.gravity = flattened(table.optionalVector("gravity").value_or(fluid.gravity), scene.domain);
    const VelocityFormulas velocity = readVelocity(table, {"0", "0", "0"});
    for (const Table& fill : root.children("fill", {"box", "sphere", "cylinder", "velocity"})) {
        scene.fills.push_back({readShape(fill, scene.domain), readVelocity(fill, velocity), fill.where()});
    }
    if (!(filledVolume(scene) > 0)) {
        root.reject("has no liquid in its domain; add a [[fill]] with a box, sphere or cylinder");
    }
}

std::string readUniqueName(const Table& table, std::set<std::string>& taken) {
    std::string name = table.text("name");
    if (!taken.insert(name).second) {
        table.reject("name", fmt::format(R"(is "{}", which is already in use)", name));
    }
    return name;
}

void readSolids(const Table& root, Scene& scene) {
    std::set<std::string> names;
    for (const Table& table : root.children("solid", {"name", "box", "sphere", "cylinder", "surface"})) {
        scene.solids.push_back(
            {table.has("name") ? readUniqueName(table, names) : fmt::format("solid {}", scene.solids.size()),
             readShape(table, scene.domain), readSurface(table, "surface", {"wall", "no-slip", "slip"})});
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

void readGauges(const Table& root, Scene& scene) {
    std::set<std::string> names{"time"};
    for (const Table& table : root.children("gauge", {"name", "kind", "at"})) {
        const bool isHeight = table.choice("kind", {"height", "pressure"}) == "height";
        scene.gauges.push_back({readUniqueName(table, names), isHeight ? GaugeKind::Height : GaugeKind::Pressure,
                                flattened(table.vector("at"), scene.domain)});
        checkGaugePlace(table, scene.gauges.back(), scene);
    }
}

/// The spacing, to two digits, at which a run takes about as long on this device as on any other.
double suitableSpacing(const Scene& scene, double deviceSpeed) {
    const double dimensions = scene.domain.dimensions();
    // The work grows with the particles and, through the time step, with one more power of the spacing.
    const double particles = particlesForACpu * std::pow(std::max(deviceSpeed, 1.0), dimensions / (dimensions + 1));
    const double spacing =
        std::pow(filledVolume(scene) / (scene.domain.flat ? particles / 4 : particles), 1 / dimensions);
    return std::stod(fmt::format("{:.2g}", spacing));
}

void readSpacing(const Table& table, Scene& scene, double deviceSpeed) {
    Domain& domain = scene.domain;
    domain.spacingWasChosen = !table.has("spacing");
    domain.spacing =
        domain.spacingWasChosen ? suitableSpacing(scene, deviceSpeed) : table.number("spacing", lengthLimits);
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

SphSettings readSph(const Table& root) {
    const Table table =
        root.child("sph", "[sph]", {"sound_speed", "support", "cfl", "density_diffusion", "artificial_viscosity"});
    SphSettings sph;
    sph.soundSpeed = table.optionalNumber("sound_speed", {1e-6, 1e6});
    sph.support = table.optionalNumber("support", {2.5, 8}).value_or(sph.support);
    sph.cfl = table.optionalNumber("cfl", {1e-3, 100}).value_or(sph.cfl);
    sph.densityDiffusion = table.optionalNumber("density_diffusion", {0, 0.2}).value_or(sph.densityDiffusion);
    sph.artificialViscosity = table.optionalNumber("artificial_viscosity", {0, 1}).value_or(sph.artificialViscosity);
    return sph;
}

void readLook(const Table& root, Scene& scene) {
    const Table table = root.child("camera", "[camera]", {"position", "target", "fov"});
    CameraSettings& camera = scene.camera;
    camera.position = table.optionalVector("position");
    camera.target = table.optionalVector("target");
    camera.fieldOfView = table.optionalNumber("fov", {1, 150}).value_or(camera.fieldOfView);
    if (camera.position == camera.target.value_or(scene.domain.bounds.center())) {
        table.reject("position", "is the very point that the camera looks at");
    }
    scene.colorSpeed = root.child("look", "[look]", {"max_speed"}).optionalNumber("max_speed", {1e-9, 1e9});
}

} // namespace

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
    // The last five are other solvers' settings, which a solver passes over.
    const Table root(document, "the scene",
                     {"solver", "domain", "time", "fluid", "fill", "solid", "gauge", "output", "camera", "look", "sph",
                      "flip", "grid", "lbm", "particles", "procedural"});
    Scene scene;
    scene.name = name;
    scene.solver = root.has("solver") ? root.choice("solver", {"sph"}) : "sph";
    if (!root.has("domain")) {
        root.reject("needs a [domain] with min and max");
    }
    const Table domain = root.child("domain", "[domain]", {"min", "max", "spacing", "flat", "faces"});
    scene.domain = readDomain(domain);
    readTimes(root, scene);
    readFluidAndFills(root, scene);
    readSpacing(domain, scene, options.deviceSpeed);
    readSolids(root, scene);
    readGauges(root, scene);
    readLook(root, scene);
    scene.sph = readSph(root);

    document["domain"].as_table()->insert("spacing", scene.domain.spacing);
    std::ostringstream written;
    written << document << '\n';
    scene.text = written.str();
    return scene;
}

} // namespace spindrift
