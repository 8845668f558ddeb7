#include "sim/geometry/baked_meshes.hpp"

#include "kernels/common/solids.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

namespace spindrift {
namespace {

using Layout = kernels::Walls<double>;

constexpr double mostEntries = 1 << 27;
constexpr double brickBand = 1.4; ///< in cells: half a diagonal, and the spacing within which a wall is wet
constexpr int brickSize = Layout::brickSide * Layout::brickSide * Layout::brickSide;

} // namespace

/// A line of cells along x, whose codes count from its own first sample.
struct BakedMeshes::Row {
    std::vector<int> codes;
    std::vector<glm::fvec4> samples;
    double thinnest = std::numeric_limits<double>::max();
};

BakedMeshes::BakedMeshes(double spacing, double reach, int meshCount)
    : pitch_(2 * spacing), reach_(reach), index_(static_cast<std::size_t>(meshCount * Layout::meshHeaderSize)) {}

glm::fvec4 BakedMeshes::sample(const Mesh& mesh, glm::dvec3 point, double& thinnest) const {
    const double thickest = reach_ + 5 * pitch_; // so thick that no sample is past its middle
    const glm::dvec4 plane = mesh.nearestPlane(point);
    const glm::dvec3 normal(plane);
    // Where shells overlap, the nearest triangle may be buried.
    const double gap = plane.w < 0 ? std::min(plane.w, -mesh.depthAlong(point, normal, reach_)) : plane.w;
    const double thickness = mesh.depthAlong(point - plane.w * normal, -normal, thickest) + plane.w - gap;
    thinnest = std::min(thinnest, thickness);
    return {normal * (1 + thickness / reach_), gap};
}

BakedMeshes::Row BakedMeshes::bakeRow(const Mesh& mesh, glm::dvec3 firstCenter, int cells) const {
    Row row;
    for (int cell = 0; cell < cells; cell = static_cast<int>(row.codes.size())) {
        const glm::dvec3 center = firstCenter + glm::dvec3(cell * pitch_, 0, 0);
        const double gap = mesh.nearestPlane(center).w / pitch_;
        const double excess = gap < 0 ? -gap - brickBand : gap - std::max(reach_ / pitch_ + 0.9, brickBand);
        if (excess > 0) {
            row.codes.resize(static_cast<std::size_t>(std::min<double>(cell + 1 + excess, cells)),
                             gap < 0 ? Layout::deepCell : Layout::farCell);
        } else if (gap > brickBand) {
            row.codes.push_back(2 * static_cast<int>(row.samples.size()));
            row.samples.push_back(sample(mesh, center, row.thinnest));
        } else {
            row.codes.push_back(2 * static_cast<int>(row.samples.size()) + 1);
            for (int part = 0; part < brickSize; ++part) {
                constexpr int side = Layout::brickSide;
                const glm::dvec3 at(glm::ivec3(part, part / side, part / (side * side)) % side);
                row.samples.push_back(sample(mesh, center + pitch_ * ((at + 0.5) / double{side} - 0.5), row.thinnest));
            }
        }
    }
    return row;
}

Geometry::Shape BakedMeshes::add(const Mesh& mesh, const Bounds& needed, glm::dvec3 origin) {
    const Bounds field = mesh.bounds().grown(reach_).clippedTo(needed);
    const glm::dvec3 cells = max(ceil(field.size() / pitch_), 1.0);
    const double cellCount = cells.x * cells.y * cells.z;
    const double samples = brickSize * std::min(cellCount, 2 * brickBand * mesh.report().area / (pitch_ * pitch_));
    if (cellCount + static_cast<double>(index_.size()) > mostEntries ||
        samples + static_cast<double>(data_.size()) > mostEntries) {
        throw InputError(
            fmt::format("at a spacing of {:g} m the meshes need more than {:.3g} samples; coarsen the spacing",
                        pitch_ / 2, mostEntries));
    }
    const glm::ivec3 size(cells);
    std::vector<Row> rows(static_cast<std::size_t>(size.y * size.z));
    tbb::parallel_for(0, size.y * size.z, [&](int row) {
        const glm::dvec3 cell(glm::ivec3(0, row % size.y, row / size.y));
        rows[row] = bakeRow(mesh, field.low + (cell + 0.5) * pitch_, size.x);
    });

    const int header = added_++ * Layout::meshHeaderSize;
    for (int axis = 0; axis < 3; ++axis) {
        index_[header + axis] = size[axis];
    }
    index_[header + Layout::firstCellEntry] = static_cast<int>(index_.size());
    double thinnest = 2 * reach_;
    for (const Row& row : rows) {
        for (const int code : row.codes) {
            index_.push_back(code < 0 ? code : code + 2 * static_cast<int>(data_.size()));
        }
        data_.insert(data_.end(), row.samples.begin(), row.samples.end());
        thinnest = std::min(thinnest, row.thinnest);
    }
    addTree(mesh, origin, header);
    return {Geometry::meshKind, field.low - origin, {header, pitch_, 1 / pitch_}, thinnest};
}

void BakedMeshes::addTree(const Mesh& mesh, glm::dvec3 origin, int header) {
    index_[header + Layout::nodeCountEntry] = static_cast<int>(mesh.tree().size());
    index_[header + Layout::firstLinkEntry] = static_cast<int>(index_.size());
    index_[header + Layout::firstBoxEntry] = static_cast<int>(data_.size());
    for (const Mesh::Node& node : mesh.tree()) {
        index_.insert(index_.end(), {node.skip, node.first, node.count});
        data_.emplace_back(node.bounds.low - origin, 0);
        data_.emplace_back(node.bounds.high - origin, 0);
    }
    index_[header + Layout::firstTriangleEntry] = static_cast<int>(data_.size());
    for (const glm::ivec3 face : mesh.surface().faces) {
        for (int corner = 0; corner < 3; ++corner) {
            data_.emplace_back(mesh.surface().vertices[face[corner]] - origin, 0);
        }
    }
}

} // namespace spindrift
