#include "render/scenery.hpp"

#include <glm/gtc/constants.hpp>

namespace spindrift {
namespace {

constexpr int sectors = 64;

using Quad = std::array<MeshVertex, 4>;

void addQuad(Vertices& mesh, const Quad& quad) {
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
        mesh.push_back(quad.at(corner));
    }
}

/// Anticlockwise as seen from inside the box.
Quad faceOf(const Bounds& box, int face) {
    const int axis = face / 2;
    const bool upper = face % 2 == 1;
    const int first = (axis + (upper ? 2 : 1)) % 3;
    const int second = (axis + (upper ? 1 : 2)) % 3;
    Quad quad{};
    for (int corner = 0; corner < 4; ++corner) {
        glm::dvec3 position = upper ? box.high : box.low;
        position[first] = (corner == 1 || corner == 2 ? box.high : box.low)[first];
        position[second] = (corner >= 2 ? box.high : box.low)[second];
        quad.at(corner).position = position;
        quad.at(corner).normal[axis] = 1;
    }
    return quad;
}

/// Turns a line about an axis. Its ends are (radius, height along the axis), each with its normal in those terms.
void addBand(Vertices& mesh, glm::dvec3 origin, glm::dvec3 axis, glm::dvec4 from, glm::dvec4 to) {
    const glm::dvec3 across =
        normalize(cross(axis, std::abs(axis.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0)));
    const auto vertex = [&](glm::dvec4 end, int sector) {
        const double angle = glm::two_pi<double>() * sector / sectors;
        const glm::dvec3 outward = std::cos(angle) * across + std::sin(angle) * cross(axis, across);
        return MeshVertex{origin + end.x * outward + end.y * axis, end.z * outward + end.w * axis};
    };
    for (int sector = 0; sector < sectors; ++sector) {
        addQuad(mesh, {vertex(from, sector), vertex(from, sector + 1), vertex(to, sector + 1), vertex(to, sector)});
    }
}

void addSphere(Vertices& mesh, glm::dvec3 center, double radius) {
    const auto parallel = [&](int ring) {
        const double angle = glm::two_pi<double>() * ring / sectors;
        const glm::dvec2 normal(std::sin(angle), std::cos(angle));
        return glm::dvec4(radius * normal, normal);
    };
    for (int ring = 0; ring < sectors / 2; ++ring) {
        addBand(mesh, center, {0, 0, 1}, parallel(ring), parallel(ring + 1));
    }
}

void addCylinder(Vertices& mesh, glm::dvec3 from, glm::dvec3 to, double radius) {
    const double height = distance(from, to);
    const glm::dvec3 axis = (to - from) / height;
    addBand(mesh, from, axis, {0, 0, 0, -1}, {radius, 0, 0, -1});
    addBand(mesh, from, axis, {radius, 0, 1, 0}, {radius, height, 1, 0});
    addBand(mesh, from, axis, {radius, height, 0, 1}, {0, height, 0, 1});
}

/// The domain from its centre; a flat one gets a depth that holds its particles.
Bounds stageOf(const Scene& scene) {
    glm::dvec3 half = scene.domain.bounds.size() / 2.0;
    half.y = scene.domain.flat ? scene.domain.spacing : half.y;
    return {-half, half};
}

/// A box as it is drawn: a little inside the stage, so that their faces do not fight over pixels. One that moves is cut
/// only to a flat scene's depth.
Bounds drawnBox(const Scene& scene, const Solid& box) {
    const glm::dvec3 center = scene.domain.bounds.center();
    const glm::dvec3 spare = box.moves() ? 1e30 * glm::dvec3(1, scene.domain.flat ? 0 : 1, 1) : glm::dvec3(0);
    const Bounds stage = stageOf(scene).grown(-0.02 * scene.domain.spacing);
    return {clamp(box.shape.a - center, stage.low - spare, stage.high + spare),
            clamp(box.shape.b - center, stage.low - spare, stage.high + spare)};
}

void addTriangles(Vertices& mesh, const Triangles& triangles, glm::dvec3 center) {
    for (const glm::ivec3 face : triangles.faces) {
        const std::array<glm::dvec3, 3> corners{triangles.vertices[face.x], triangles.vertices[face.y],
                                                triangles.vertices[face.z]};
        for (const glm::dvec3 corner : corners) {
            mesh.push_back({corner - center, normalize(cross(corners[1] - corners[0], corners[2] - corners[0]))});
        }
    }
}

void addEdges(Vertices& lines, const Quad& quad) {
    for (const int corner : {0, 1, 1, 2, 2, 3, 3, 0}) {
        lines.push_back({quad.at(corner).position, {0, -0.6F, 0.8F}});
    }
}

} // namespace

Vertices solidTriangles(const Scene& scene, const Solid& solid) {
    Vertices mesh;
    const glm::dvec3 center = scene.domain.bounds.center();
    const Shape& shape = solid.shape;
    if (solid.isImage) {
        return mesh;
    }
    if (shape.mesh) {
        addTriangles(mesh, shape.mesh->surface(), center);
    } else if (shape.kind == Geometry::boxKind) {
        for (int face = 0; face < 6; ++face) {
            addQuad(mesh, faceOf(drawnBox(scene, solid), face));
        }
    } else {
        if (shape.kind == Geometry::sphereKind) {
            addSphere(mesh, shape.a - center, shape.radius);
        } else {
            addCylinder(mesh, shape.a - center, shape.b - center, shape.radius);
        }
        for (std::size_t vertex = 0; scene.domain.flat && vertex < mesh.size(); ++vertex) {
            mesh[vertex].position.y *= static_cast<float>(0.5 * scene.domain.spacing / shape.radius);
            mesh[vertex].normal = {0, 1, 0};
        }
    }
    return mesh;
}

Vertices tankTriangles(const Scene& scene) {
    Vertices mesh;
    for (int face = 0; face < 6; ++face) {
        if (scene.domain.isWall(face / 2, face % 2 == 1)) {
            addQuad(mesh, faceOf(stageOf(scene), face));
        }
    }
    return mesh;
}

Vertices edgeLines(const Scene& scene) {
    Vertices lines;
    for (int face = 0; face < 6; ++face) {
        if (scene.domain.isWall(face / 2, face % 2 == 1)) {
            addEdges(lines, faceOf(stageOf(scene), face));
        }
        for (const Solid& solid : scene.solids) {
            if (solid.shape.isUprightBox() && !solid.moves()) {
                addEdges(lines, faceOf(drawnBox(scene, solid), face));
            }
        }
    }
    return lines;
}

} // namespace spindrift
