#include "sim/scene/readers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace spindrift {
namespace {

const Words faceNames{"x_min", "x_max", "y_min", "y_max", "z_min", "z_max"};

void readFace(const Table& faces, std::size_t face, const Scene& scene, Domain& domain) {
    const std::string_view name = faceNames[face];
    const int axis = static_cast<int>(face / 2);
    if (faces.has(name) && faces.required(name).is_table()) {
        const Table table = faces.child(name);
        if (scene.solver != "grid") {
            table.rejectAny({"temperature"}, forGridOnly);
        }
        if (scene.fillsDomain()) {
            table.rejectAny({"beach"}, "absorbs waves, and this solver's fluid has no surface");
            domain.faces.at(face) = Surface::NoSlip;
            FaceValues& values = domain.faceValues.at(face);
            values = {std::nullopt, table.optionalNumber("temperature"), table.where()};
            if (table.has("velocity")) {
                values.velocity = table.formulas("velocity", R"x(["6*z*(1-z)", 0, 0])x");
            }
        } else {
            table.rejectAny({"velocity"}, "is for the grid and lbm solvers");
            domain.beaches.at(face) = table.number("beach", Limits{lengthLimits.low, domain.bounds.size()[axis]});
        }
    } else {
        domain.faces.at(face) = readSurface(faces, name, scene);
    }
    if (!scene.hasFluid() && (domain.beaches.at(face) > 0 || domain.faces.at(face) == Surface::Periodic)) {
        faces.reject(name, "must be a wall or open for the particles solver");
    }
}

} // namespace

Surface readSurface(const Table& table, std::string_view key, const Scene& scene) {
    const std::string word = table.has(key) ? table.choice(key) : "wall";
    if (word == "open") {
        return Surface::Open;
    }
    if (word == "periodic") {
        return Surface::Periodic;
    }
    return word == "no-slip" || (word == "wall" && !scene.isLiquid()) ? Surface::NoSlip : Surface::Slip;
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
    const Table faces = table.child("faces");
    for (std::size_t face = 0; face < faceNames.size(); ++face) {
        readFace(faces, face, scene, domain);
    }
    for (std::size_t face = 0; face < faceNames.size(); ++face) {
        if (domain.faces.at(face) == Surface::Periodic && domain.faces.at(face ^ 1) != Surface::Periodic) {
            faces.reject(faceNames[face], fmt::format(R"(is periodic, so "{}" must be too)", faceNames[face ^ 1]));
        }
    }
    if (const std::optional<double> most = table.optionalNumber("max_particles")) {
        domain.maxParticles = static_cast<int>(*most);
    }
    return domain;
}

} // namespace spindrift
