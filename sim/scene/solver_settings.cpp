#include "kernels/particles/kernels.hpp"
#include "sim/scene/readers.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

namespace spindrift {
namespace {

constexpr double radiusPerSpacing = 0.45; ///< The slack lets spheres start at random, and so topple.
constexpr double leastSoftening = 1e-5;   ///< of the domain's diagonal; pulls then span what their sums resolve

Interaction readInteraction(const Table& table) {
    const std::string word = table.has("interaction") ? table.choice("interaction") : "contact";
    const auto needs = [&](std::string_view wanted, const Words& keys) {
        if (word != wanted) {
            table.rejectAny(keys, fmt::format(R"(needs interaction = "{}", not "{}")", wanted, word));
        }
    };
    needs("contact", {"radius", "overlap"});
    needs("gravity", {"gravitational_constant"});
    needs("none", {"lifetime"});
    if (word == "contact") {
        return Interaction::Contact;
    }
    return word == "gravity" ? Interaction::Gravity : Interaction::None;
}

std::vector<Attractor> readAttractors(const Table& particles) {
    constexpr std::size_t most = kernels::particles::Fly<double>::mostAttractors;
    std::vector<Attractor> attractors;
    for (const Table& table : particles.children("attractor")) {
        if (attractors.size() == most) {
            table.reject(fmt::format("is one too many; the limit is {}", most));
        }
        const VectorFormulas position = table.formulasInTime("position");
        attractors.push_back({position, table.number("strength"), table.where()});
    }
    return attractors;
}

Body readBody(const Table& table, const Domain& domain, Interaction interaction) {
    if (interaction == Interaction::Contact) {
        table.rejectAny({"mass"}, "cannot be given to spheres that collide, which are all alike; see fluid.density");
    }
    const Body body{flattened(table.vector("position"), domain),
                    flattened(table.optionalVector("velocity").value_or(glm::dvec3(0)), domain),
                    table.optionalNumber("mass")};
    if (!domain.bounds.contains(body.position)) {
        table.reject("position", "is outside the domain");
    }
    return body;
}

/// A body that starts in an overlap would be shot out of it.
void requireRoomForBody(const Table& table, const Scene& scene, std::size_t number) {
    const std::vector<Body>& bodies = scene.particles.bodies;
    const glm::dvec3 position = bodies[number].position;
    const double radius = scene.particles.collide() ? (1 - 1e-6) * scene.particles.radius : 0;
    const auto refuse = [&](const std::string& other) {
        table.reject("position",
                     radius > 0 ? fmt::format("puts a sphere of radius {:g} m into {}", scene.particles.radius, other)
                                : "is in " + other);
    };
    for (const Solid& solid : scene.solids) {
        if (signedDistance(solid.shape, position) <= radius) {
            refuse(fmt::format(R"("{}")", solid.name));
        }
    }
    for (int face = 0; face < 6; ++face) {
        const glm::dvec3 gaps = abs(position - (face % 2 == 0 ? scene.domain.bounds.low : scene.domain.bounds.high));
        if (scene.domain.hasAxis(face / 2) && scene.domain.faces.at(face) != Surface::Open && gaps[face / 2] < radius) {
            refuse("a face of the domain");
        }
    }
    for (std::size_t earlier = 0; earlier < number; ++earlier) {
        if (distance(bodies[earlier].position, position) < 2 * radius) {
            refuse("an earlier body");
        }
    }
}

int readSide(const Table& table, int otherwise, int most) {
    const double side = table.optionalNumber("size", Limits{2, static_cast<double>(most)}).value_or(otherwise);
    if (side != std::floor(side)) {
        table.reject("size", "must be a whole number");
    }
    return static_cast<int>(side);
}

void readPicture(const Table& table, Scene& scene) {
    ProceduralSettings& settings = scene.procedural;
    settings.size = glm::ivec2(readSide(table, 512, largestImageSide));
    settings.blur = table.optionalNumber("blur").value_or(settings.blur);
    settings.sobel = !table.has("sobel") || table.flag("sobel");
    settings.throughPixelBuffer = table.has("target") && table.choice("target") != "texture";
    if (!table.has("image")) {
        return;
    }
    table.rejectAny({"size"}, "cannot be given with an image, which has its own");
    const std::filesystem::path path = pathFrom(scene, table.text("image"));
    try {
        settings.image = std::make_shared<Image>(readPng(path));
    } catch (const InputError& error) {
        table.reject("image", fmt::format("names {}, which cannot be read: {}", path.string(), error.what()));
    }
    settings.size = settings.image->size;
}

} // namespace

SphSettings readSph(const Table& root) {
    const Table table = root.child("sph");
    SphSettings sph;
    sph.soundSpeed = table.optionalNumber("sound_speed");
    sph.support = table.optionalNumber("support").value_or(sph.support);
    sph.cfl = table.optionalNumber("cfl").value_or(sph.cfl);
    sph.densityDiffusion = table.optionalNumber("density_diffusion").value_or(sph.densityDiffusion);
    sph.artificialViscosity = table.optionalNumber("artificial_viscosity").value_or(sph.artificialViscosity);
    return sph;
}

ParticleSettings readParticles(const Table& root, const Domain& domain) {
    const Table table = root.child("particles");
    ParticleSettings settings;
    settings.interaction = readInteraction(table);
    settings.timeStep = table.optionalNumber("time_step");
    settings.lifetime = table.optionalNumber("lifetime");
    const auto read = [&](std::string_view key, double& value, std::optional<Limits> limits = {}) {
        value = table.optionalNumber(key, limits).value_or(value);
    };
    read("drag", settings.drag);
    read("softening", settings.softening, Limits{leastSoftening * length(domain.bounds.size()), lengthLimits.high});
    read("gravitational_constant", settings.gravitationalConstant);
    read("radius", settings.radius);
    read("restitution", settings.restitution, Limits{settings.collide() ? 0.1 : 0, 1});
    read("friction", settings.friction);
    read("overlap", settings.overlap);
    settings.attractors = readAttractors(table);
    for (const Table& body : table.children("body")) {
        settings.bodies.push_back(readBody(body, domain, settings.interaction));
    }
    return settings;
}

std::optional<double> spacingForRadius(const ParticleSettings& settings) {
    return settings.radius > 0 ? std::optional(settings.radius / radiusPerSpacing) : std::nullopt;
}

void fitParticles(const Table& root, Scene& scene) {
    const Table table = root.child("particles");
    ParticleSettings& settings = scene.particles;
    const double spacing = scene.domain.spacing;
    const double diagonal = length(scene.domain.bounds.size());
    if (settings.radius > spacing / 2) {
        table.reject("radius",
                     fmt::format("must be at most half of the spacing of {:g} m, or spheres would overlap", spacing));
    }
    if (settings.radius == 0) {
        settings.radius = radiusPerSpacing * spacing;
    }
    if (settings.softening == 0) {
        settings.softening =
            settings.interaction == Interaction::Gravity ? std::max(spacing, leastSoftening * diagonal) : diagonal / 50;
    }
    const std::vector<Table> bodies = table.children("body");
    for (std::size_t number = 0; number < bodies.size(); ++number) {
        requireRoomForBody(bodies[number], scene, number);
    }
}

void readProcedural(const Table& root, Scene& scene) {
    constexpr int largestSheet = 8192;
    root.rejectAny({"domain", "fluid", "fill", "solid", "emitter", "drain", "gauge"},
                   "means nothing to the procedural solver");
    scene.domain.bounds = {{-1, -1, -0.5}, {1, 1, 0.5}};
    scene.domain.faces.fill(Surface::Open);
    const Table table = root.child("procedural");
    const std::string kind = table.has("kind") ? table.choice("kind") : "wave";
    if (kind != "edges") {
        table.rejectAny({"image", "blur", "sobel"}, R"(needs kind = "edges")");
    }
    if (kind == "wave") {
        table.rejectAny({"target"}, "is for an image, and the wave is a vertex buffer");
        scene.procedural.size = glm::ivec2(readSide(table, 256, largestSheet));
        return;
    }
    root.rejectAny({"camera", "look"}, "means nothing to an image");
    scene.procedural.kind = kind == "edges" ? ProceduralKind::Edges : ProceduralKind::Pattern;
    readPicture(table, scene);
}

} // namespace spindrift
