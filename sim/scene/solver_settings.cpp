#include "kernels/particles/kernels.hpp"
#include "sim/errors.hpp"
#include "sim/scene/readers.hpp"

#include <fmt/format.h>

namespace spindrift {
namespace {

constexpr double radiusPerSpacing = 0.45; ///< The slack lets spheres start at random, and so topple.
constexpr double leastSoftening = 1e-5;   ///< of the domain's diagonal; pulls then span what their sums resolve

Table particlesTable(const Table& root) {
    return root.child("particles", "[particles]",
                      {"interaction", "time_step", "lifetime", "drag", "softening", "gravitational_constant", "radius",
                       "restitution", "friction", "overlap", "attractor", "body"});
}

std::vector<Table> bodyTables(const Table& particles) {
    return particles.children("body", {"position", "velocity", "mass"}, "particles");
}

Interaction readInteraction(const Table& table) {
    const std::string word =
        table.has("interaction") ? table.choice("interaction", {"contact", "gravity", "none"}) : "contact";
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
    for (const Table& table : particles.children("attractor", {"position", "strength"}, "particles")) {
        if (attractors.size() == most) {
            table.reject(fmt::format("is one too many; the limit is {}", most));
        }
        const VectorFormulas position = table.formulasInTime("position");
        attractors.push_back({position, table.number("strength", {-1e21, 1e21}), table.where()});
    }
    return attractors;
}

Body readBody(const Table& table, const Domain& domain, Interaction interaction) {
    if (interaction == Interaction::Contact) {
        table.rejectAny({"mass"}, "cannot be given to spheres that collide, which are all alike; see fluid.density");
    }
    const Body body{flattened(table.vector("position"), domain),
                    flattened(table.optionalVector("velocity").value_or(glm::dvec3(0)), domain),
                    table.optionalNumber("mass", {1e-24, 1e27})};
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
    const double side = table.optionalNumber("size", {2, static_cast<double>(most)}).value_or(otherwise);
    if (side != std::floor(side)) {
        table.reject("size", "must be a whole number");
    }
    return static_cast<int>(side);
}

void readPicture(const Table& table, Scene& scene) {
    ProceduralSettings& settings = scene.procedural;
    settings.size = glm::ivec2(readSide(table, 512, largestImageSide));
    settings.blur = table.optionalNumber("blur", {0, 100}).value_or(settings.blur);
    settings.sobel = !table.has("sobel") || table.flag("sobel");
    settings.throughPixelBuffer =
        table.has("target") && table.choice("target", {"texture", "pixel-buffer"}) != "texture";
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

ParticleSettings readParticles(const Table& root, const Domain& domain) {
    const Table table = particlesTable(root);
    ParticleSettings settings;
    settings.interaction = readInteraction(table);
    settings.timeStep = table.optionalNumber("time_step", {1e-12, 1e9});
    settings.lifetime = table.optionalNumber("lifetime", {1e-9, 1e9});
    const auto read = [&](std::string_view key, Limits limits, double& value) {
        value = table.optionalNumber(key, limits).value_or(value);
    };
    read("drag", {0, 1e6}, settings.drag);
    read("softening", {leastSoftening * length(domain.bounds.size()), lengthLimits.high}, settings.softening);
    read("gravitational_constant", {1e-20, 1e9}, settings.gravitationalConstant);
    read("radius", lengthLimits, settings.radius);
    read("restitution", {settings.collide() ? 0.1 : 0, 1}, settings.restitution);
    read("friction", {0, 10}, settings.friction);
    read("overlap", {1e-3, 0.5}, settings.overlap);
    settings.attractors = readAttractors(table);
    for (const Table& body : bodyTables(table)) {
        settings.bodies.push_back(readBody(body, domain, settings.interaction));
    }
    return settings;
}

std::optional<double> spacingForRadius(const ParticleSettings& settings) {
    return settings.radius > 0 ? std::optional(settings.radius / radiusPerSpacing) : std::nullopt;
}

void fitParticles(const Table& root, Scene& scene) {
    const Table table = particlesTable(root);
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
    const std::vector<Table> bodies = bodyTables(table);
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
    const Table table = root.child("procedural", "[procedural]", {"kind", "size", "target", "image", "blur", "sobel"});
    const std::string kind = table.has("kind") ? table.choice("kind", {"wave", "pattern", "edges"}) : "wave";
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
