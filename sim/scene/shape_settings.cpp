#include "sim/geometry/builtin_meshes.hpp"
#include "sim/geometry/mesh_weld.hpp"
#include "sim/io/mesh_file.hpp"
#include "sim/scene/readers.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace spindrift {
namespace {

const Words shapeKinds{"box", "sphere", "cylinder", "mesh"};
const Words meshKeys{"scale", "rotate", "translate", "fit"};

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
    const double radius = table.number("radius");
    return distance(from, to) < lengthLimits.low ? makeSphere(from, radius) : makeCylinder(from, to, radius);
}

double largestOf(glm::dvec3 size) {
    return std::max({size.x, size.y, size.z});
}

/// The usual change of unit that makes a mesh as large as fits the domain.
std::string unitAdvice(double meshSize, double domainSize) {
    const std::array<std::pair<double, const char*>, 5> units{
        {{1000, "kilometres"}, {0.3048, "feet"}, {0.0254, "inches"}, {0.01, "centimetres"}, {0.001, "millimetres"}}};
    for (const auto& [scale, name] : units) {
        if (scale * meshSize <= 1.5 * domainSize && (scale > 1) == (meshSize < domainSize)) {
            return fmt::format("lengths are in metres, so if it is in {}, set scale = {:g}", name, scale);
        }
    }
    return R"(lengths are in metres, so set its "scale")";
}

/// Makes a mesh as large as a box holds, in its middle.
void fitInto(const Table& table, Triangles& triangles) {
    const Bounds box{table.vector("min"), table.vector("max")};
    if (any(lessThanEqual(box.high, box.low))) {
        table.reject("max", R"(must be greater than "min" along each axis)");
    }
    const Bounds own = boundsOfCorners(triangles);
    const double excess = largestOf(own.size() / box.size());
    for (glm::dvec3& vertex : triangles.vertices) {
        vertex = box.center() + (vertex - own.center()) / (excess > 0 ? excess : 1);
    }
}

Triangles readPlacedTriangles(const Table& table, const Scene& scene) {
    const glm::dvec3 scale = table.has("scale") && table.required("scale").is_array()
                                 ? table.vector("scale")
                                 : glm::dvec3(table.optionalNumber("scale").value_or(1));
    if (scale.x * scale.y * scale.z == 0) {
        table.reject("scale", "must not be zero");
    }
    const Pose pose{glm::dquat(radians(table.optionalVector("rotate").value_or(glm::dvec3(0)))),
                    table.optionalVector("translate").value_or(glm::dvec3(0))};
    std::optional<Triangles> builtin = builtinMesh(table.text("mesh"));
    Triangles triangles = builtin ? std::move(*builtin) : readMeshFile(pathFrom(scene, table.text("mesh")));
    for (glm::dvec3& vertex : triangles.vertices) {
        vertex = pose(scale * vertex);
    }
    if (table.has("fit")) {
        table.rejectAny({"translate"}, R"(cannot be used with "fit", which places the mesh)");
        fitInto(table.child("fit"), triangles);
    }
    return triangles;
}

/// A mesh that is wildly out of scale is refused, unless its scale is given.
void reportMesh(const Table& table, const Mesh& mesh, Scene& scene) {
    const glm::dvec3 size = mesh.bounds().size();
    const glm::dvec3 room = scene.domain.bounds.size();
    const double ratio = largestOf(size) / largestOf(room);
    const std::string sizes = fmt::format("{:.4g} x {:.4g} x {:.4g} m", size.x, size.y, size.z);
    const std::string advice = fmt::format("the domain is {:g} x {:g} x {:g} m; {}", room.x, room.y, room.z,
                                           unitAdvice(largestOf(size), largestOf(room)));
    if (!table.has("scale") && !table.has("fit") && (ratio > 20 || ratio < 2e-3)) {
        table.reject("mesh", fmt::format("is {}, and {}", sizes, advice));
    }
    const MeshReport& report = mesh.report();
    scene.meshReports.push_back(
        fmt::format("{}: {}, {} triangles, {} open edges, area {:.6g} m^2, {}{}{}", table.text("mesh"), sizes,
                    report.triangles, report.openEdges, report.area,
                    mesh.volume() > 0 ? fmt::format("volume {:.6g} m^3", mesh.volume()) : "a two-sided wall",
                    report.turnedTriangles > 0 ? fmt::format("; {} triangles were turned", report.turnedTriangles) : "",
                    ratio > 3 || ratio < 5e-3 ? "; its unit may be wrong: " + advice : ""));
}

Shape readMesh(const Table& table, Scene& scene, Inside inside) {
    if (scene.domain.flat) {
        table.reject("mesh", "needs three dimensions; leave out domain.flat");
    }
    Triangles triangles = readPlacedTriangles(table, scene);
    Shape shape{};
    try {
        shape = makeMesh(std::move(triangles), inside);
    } catch (const InputError& error) {
        table.reject("mesh", fmt::format("cannot be used: {}", error.what()));
    }
    reportMesh(table, *shape.mesh, scene);
    return shape;
}

} // namespace

std::string describe(const Bounds& bounds) {
    return fmt::format("[{:g}, {:g}, {:g}] to [{:g}, {:g}, {:g}]", bounds.low.x, bounds.low.y, bounds.low.z,
                       bounds.high.x, bounds.high.y, bounds.high.z);
}

Shape readShape(const Table& table, Scene& scene, Inside inside) {
    if (std::ranges::count_if(shapeKinds, [&](std::string_view key) { return table.has(key); }) != 1) {
        table.reject(R"(needs exactly one shape: "box", "sphere", "cylinder" or "mesh")");
    }
    if (table.has("mesh")) {
        return readMesh(table, scene, inside);
    }
    table.rejectAny(meshKeys, "is for a mesh; other shapes are given where they stand");
    if (table.has("box")) {
        return readBox(table.child("box"), scene.domain);
    }
    if (table.has("cylinder")) {
        return readCylinder(table.child("cylinder"), scene.domain);
    }
    const Table sphere = table.child("sphere");
    return makeSphere(flattened(sphere.vector("center"), scene.domain), sphere.number("radius"));
}

void requireInDomain(const Table& table, const Shape& shape, const Domain& domain) {
    if (!boundsOf(shape).touches(domain.bounds)) {
        table.reject(
            fmt::format("lies outside the domain, which is {}; lengths are in metres", describe(domain.bounds)));
    }
}

Shape readRegion(const Table& table, Scene& scene) {
    Shape shape = readShape(table, scene, Inside::Solid);
    requireInDomain(table, shape, scene.domain);
    return shape;
}

} // namespace spindrift
