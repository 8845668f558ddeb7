#include "sim/surface/liquid_surface.hpp"

#include "sim/parallel/slabs.hpp"

namespace spindrift {
namespace {

/// The triangles whose middles are in this rank's slab.
SurfaceMesh ownPartOf(const SurfaceMesh& mesh, const Slabs& slabs) {
    SurfaceMesh part;
    std::vector<int> numbers(mesh.positions.size(), -1);
    for (std::size_t first = 0; first < mesh.corners.size(); first += 3) {
        const std::span<const int> corners = std::span(mesh.corners).subspan(first, 3);
        const double middle = std::ranges::fold_left(corners, 0.0, [&](double sum, int corner) {
            return sum + static_cast<double>(mesh.positions[corner][slabs.axis()]) / 3;
        });
        for (const int corner : corners.first(middle >= slabs.ownSpan().x && middle < slabs.ownSpan().y ? 3 : 0)) {
            if (numbers[corner] < 0) {
                numbers[corner] = static_cast<int>(part.positions.size());
                part.positions.push_back(mesh.positions[corner]);
                part.normals.push_back(mesh.normals[corner]);
                part.velocities.push_back(mesh.velocities[corner]);
            }
            part.corners.push_back(numbers[corner]);
        }
    }
    return part;
}

} // namespace

LiquidSurface::LiquidSurface(const Domain& domain, Device& device, double spacing)
    : device_(device), field_(liquidField(domain, device, spacing)),
      mesher_(device, field_.cells(), glm::vec3(field_.pitch()), field_.placeOf({})) {}

const Mesher& LiquidSurface::find(const PointView& points) {
    fillLiquid(field_, points);
    mesher_.find(field_.densities(), 0.5F, field_.means());
    return mesher_;
}

SurfaceMesh LiquidSurface::download(const PointView& points) {
    if (points.slabs == nullptr) {
        return downloadWhole(points);
    }
    constexpr double reachInCells = 5; // of a triangle, its normals, the blur and the splat
    Buffer<glm::fvec4> rows = device_.allocate<glm::fvec4>(points.count);
    points.write(rows);
    std::vector<glm::fvec4> places = device_.download(rows);
    points.writeMotions(rows);
    std::vector<double> along;
    along.reserve(places.size());
    for (const glm::dvec4 place : places) {
        along.push_back(place.w < 0 ? std::nan("") : place[points.slabs->axis()]);
    }
    const Route route = points.slabs->route(along, reachInCells * static_cast<double>(field_.pitch()));
    places = route.carry(places);
    const std::vector<glm::fvec4> motions = route.carry(device_.download(rows));
    rows = {};
    const auto writerOf = [this](const std::vector<glm::fvec4>& values) {
        return [this, &values](View<glm::fvec4> target) {
            RawBuffer lent(RawBuffer::Memory(target.data, [](void*) {}), elementTypeOf<glm::fvec4>(), target.size);
            device_.write(lent, values.data());
        };
    };
    PointView near = points;
    near.count = static_cast<int>(places.size());
    near.write = writerOf(places);
    near.writeMotions = writerOf(motions);
    return ownPartOf(downloadWhole(near), *points.slabs);
}

SurfaceMesh LiquidSurface::downloadWhole(const PointView& points) {
    find(points);
    const Buffer<glm::fvec4> positions = device_.allocate<glm::fvec4>(mesher_.vertexCount());
    const Buffer<glm::fvec4> normals = device_.allocate<glm::fvec4>(positions.size());
    const Buffer<glm::fvec4> velocities = device_.allocate<glm::fvec4>(positions.size());
    const Buffer<glm::fvec4> motions = device_.allocate<glm::fvec4>(points.count);
    const Buffer<int> corners = device_.allocate<int>(mesher_.cornerCount());
    mesher_.writePositions(positions);
    mesher_.writeNormals(normals);
    mesher_.writeCorners(corners);
    points.writeMotions(motions);
    field_.averageAround(positions, motions, velocities);
    return {device_.download(positions), device_.download(normals), device_.download(velocities),
            device_.download(corners)};
}

} // namespace spindrift
