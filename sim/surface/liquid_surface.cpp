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

LiquidSurface::Cells::Cells(Device& device, PointField field)
    : field(std::move(field)),
      mesher(device, this->field.cells(), glm::vec3(this->field.pitch()), this->field.placeOf({})) {}

const Mesher& LiquidSurface::Cells::find(const PointView& points) {
    fillLiquid(field, points);
    mesher.find(field.densities(), 0.5F, field.means());
    return mesher;
}

LiquidSurface::Cells& LiquidSurface::cellsFor(const PointView& points) {
    // Unlike ranks must choose alike.
    if (ranksOf(points).any(isVast(domain_, device_, spacing_))) {
        cells_.reset();
        return cells_.emplace(device_, liquidFieldAround(boundsOf(points, device_), domain_, device_, spacing_));
    }
    return cells_ ? *cells_ : cells_.emplace(device_, liquidField(domain_, device_, spacing_));
}

const Mesher& LiquidSurface::find(const PointView& points) {
    return cellsFor(points).find(points);
}

SurfaceMesh LiquidSurface::download(const PointView& points) {
    Cells& cells = cellsFor(points);
    if (points.slabs == nullptr) {
        return downloadWhole(points, cells);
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
    const Route route = points.slabs->route(along, reachInCells * static_cast<double>(cells.field.pitch()));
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
    return ownPartOf(downloadWhole(near, cells), *points.slabs);
}

SurfaceMesh LiquidSurface::downloadWhole(const PointView& points, Cells& cells) {
    const Mesher& mesher = cells.find(points);
    const Buffer<glm::fvec4> positions = device_.allocate<glm::fvec4>(mesher.vertexCount());
    const Buffer<glm::fvec4> normals = device_.allocate<glm::fvec4>(positions.size());
    const Buffer<glm::fvec4> velocities = device_.allocate<glm::fvec4>(positions.size());
    const Buffer<glm::fvec4> motions = device_.allocate<glm::fvec4>(points.count);
    const Buffer<int> corners = device_.allocate<int>(mesher.cornerCount());
    mesher.writePositions(positions);
    mesher.writeNormals(normals);
    mesher.writeCorners(corners);
    points.writeMotions(motions);
    cells.field.averageAround(positions, motions, velocities);
    return {device_.download(positions), device_.download(normals), device_.download(velocities),
            device_.download(corners)};
}

} // namespace spindrift
