#include "sim/geometry/builtin_meshes.hpp"

#include <numbers>

namespace spindrift {
namespace {

/// Turns an outline of (radius, height) about the z axis. A Mesh welds its seams.
Triangles turnedOutline(const std::vector<glm::dvec2>& outline, int sectors) {
    Triangles triangles;
    for (const glm::dvec2 point : outline) {
        const int ring = static_cast<int>(triangles.vertices.size());
        for (int sector = 0; sector < sectors; ++sector) {
            const double angle = 2 * std::numbers::pi * sector / sectors;
            triangles.vertices.emplace_back(point.x * std::cos(angle), point.x * std::sin(angle), point.y);
            const int next = ring + (sector + 1) % sectors;
            if (ring > 0) {
                triangles.faces.emplace_back(ring + sector - sectors, next - sectors, next);
                triangles.faces.emplace_back(ring + sector - sectors, next, ring + sector);
            }
        }
    }
    return triangles;
}

/// Anticlockwise from its lowest point.
std::vector<glm::dvec2> arc(glm::dvec2 center, double radius, double turns, int pieces) {
    std::vector<glm::dvec2> points;
    for (int piece = 0; piece <= pieces; ++piece) {
        const double angle = 2 * std::numbers::pi * turns * piece / pieces;
        points.push_back(center + radius * glm::dvec2(std::sin(angle), -std::cos(angle)));
    }
    return points;
}

} // namespace

std::optional<Triangles> builtinMesh(std::string_view name) {
    if (name == "cup") {
        std::vector<glm::dvec2> outline = arc({0.15, 0.22}, 0.22, 0.22, 12);
        outline.insert(outline.begin(), {0, 0});
        outline.emplace_back(0.5, 0.9);
        return turnedOutline(outline, 96);
    }
    if (name == "ring") {
        return turnedOutline(arc({0.35, 0}, 0.15, 1, 48), 96);
    }
    if (name == "ball") {
        return turnedOutline(arc({0, 0}, 0.5, 0.5, 161), 320);
    }
    return std::nullopt;
}

} // namespace spindrift
