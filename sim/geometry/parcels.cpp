#include "sim/geometry/parcels.hpp"

#include "sim/errors.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

namespace spindrift {
namespace {

enum class Cover { None, Part, Whole };

double volumeOf(const Bounds& cell) {
    const glm::dvec3 size = cell.size();
    return size.x * size.z * (size.y > 0 ? size.y : 1);
}

Cover coverOf(const Shape& shape, const Bounds& cell) {
    if (shape.isUprightBox()) {
        const Bounds core{cell.low + 1e-6 * cell.size(), cell.high - 1e-6 * cell.size()};
        const Bounds box{shape.a, shape.b};
        if (!box.touches(core)) {
            return Cover::None;
        }
        return box.contains(core.low) && box.contains(core.high) ? Cover::Whole : Cover::Part;
    }
    const double gap = signedDistance(shape, cell.center());
    if (std::abs(gap) < 0.5 * length(cell.size())) {
        return Cover::Part;
    }
    return gap < 0 ? Cover::Whole : Cover::None;
}

/// The shapes that matter in one column of cells.
struct Nearby {
    std::vector<int> fills;
    std::vector<const Shape*> solids;
};

/// The liquid in a cell that a surface cuts, from a grid of points.
Parcel sampleCell(const Scene& scene, const Nearby& nearby, const Bounds& cell, Parcel parcel) {
    const glm::ivec3 grid = scene.domain.flat ? glm::ivec3(16, 1, 16) : glm::ivec3(6);
    const int samples = grid.x * grid.y * grid.z;
    glm::dvec3 sum(0);
    int wet = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const glm::dvec3 at(sample % grid.x, sample / grid.x % grid.y,
                            sample / (grid.x * grid.y)); // NOLINT(bugprone-integer-division)
        const glm::dvec3 point = cell.low + (at + 0.5) / glm::dvec3(grid) * cell.size();
        const auto covers = [&](const Shape* shape) { return holds(*shape, point); };
        if (std::ranges::any_of(nearby.fills, [&](int fill) { return covers(&scene.fills[fill].shape); }) &&
            std::ranges::none_of(nearby.solids, covers)) {
            sum += point;
            ++wet;
        }
    }
    parcel.center = sum / static_cast<double>(std::max(wet, 1));
    parcel.volume *= static_cast<double>(wet) / samples;
    return parcel;
}

/// Moves a point off any solid that it is in or on, as the centre of a cell that a thin wall cuts can be.
glm::dvec3 clearOfSolids(glm::dvec3 point, const Nearby& nearby, double margin) {
    for (const Shape* solid : nearby.solids) {
        const glm::dvec4 plane = nearestPlane(*solid, point);
        point += glm::dvec3(plane) * std::max(margin - plane.w, 0.0);
    }
    return point;
}

Parcel measureCell(const Scene& scene, const Nearby& nearby, const Bounds& bounds, glm::ivec3 cell) {
    Parcel parcel{bounds.center(), volumeOf(bounds), cell};
    Cover filled = Cover::None;
    for (const int fill : nearby.fills) {
        const Shape& shape = scene.fills[fill].shape;
        const Cover cover = coverOf(shape, bounds);
        if (cover != Cover::None && (filled == Cover::None || signedDistance(shape, parcel.center) < 0)) {
            parcel.fill = fill;
        }
        filled = std::max(filled, cover);
    }
    Cover blocked = Cover::None;
    for (const Shape* solid : nearby.solids) {
        if (solid->mesh && !boundsOf(*solid).grown(3 * scene.domain.spacing).touches(bounds)) {
            continue;
        }
        blocked = std::max(blocked, coverOf(*solid, bounds));
        parcel.nearSolid = parcel.nearSolid || signedDistance(*solid, parcel.center) < 3 * scene.domain.spacing;
    }
    if (filled == Cover::None || blocked == Cover::Whole) {
        parcel.volume = 0;
    } else if (filled == Cover::Part || blocked == Cover::Part) {
        parcel = sampleCell(scene, nearby, bounds, parcel);
        parcel.center = clearOfSolids(parcel.center, nearby, 0.15 * scene.domain.spacing);
    }
    return parcel;
}

/// A line of cells along the up axis that a fill's bounds reach.
struct Column {
    glm::ivec3 first{};
    int cells = 0;
};

std::vector<Parcel> measureColumn(const Scene& scene, const Lattice& lattice, const std::vector<Bounds>& fillBounds,
                                  const Column& column, int upAxis) {
    glm::ivec3 up(0);
    up[upAxis] = 1;
    const Bounds extent{lattice.boundsOf(column.first).low,
                        lattice.boundsOf(column.first + (column.cells - 1) * up).high};
    Nearby nearby;
    for (std::size_t fill = 0; fill < fillBounds.size(); ++fill) {
        if (fillBounds[fill].touches(extent)) {
            nearby.fills.push_back(static_cast<int>(fill));
        }
    }
    for (const Solid& solid : scene.solids) {
        if (boundsOf(solid.shape).grown(3 * scene.domain.spacing).touches(extent)) {
            nearby.solids.push_back(&solid.shape);
        }
    }
    std::vector<Parcel> parcels;
    for (int step = 0; step < column.cells; ++step) {
        const glm::ivec3 cell = column.first + step * up;
        const Parcel parcel = measureCell(scene, nearby, lattice.boundsOf(cell), cell);
        if (parcel.volume > 0 && scene.domain.bounds.contains(parcel.center)) {
            parcels.push_back(parcel);
        }
    }
    return parcels;
}

/// The columns of one fill, each trimmed to where the fill comes within a cell of it.
void addColumns(const Scene& scene, const Lattice& lattice, const Shape& fill, int upAxis,
                std::vector<Column>& columns) {
    const Bounds bounds = boundsOf(fill);
    const glm::ivec3 low = lattice.cellAt(bounds.low);
    const glm::ivec3 high = lattice.cellAt(bounds.high);
    const int across = (upAxis + 1) % 3;
    const int along = (upAxis + 2) % 3;
    const double widestCell = 1.5 * scene.domain.spacing;
    // The cells that can be skipped from here without coming near the fill.
    const auto clearCells = [&](glm::ivec3 cell) {
        return static_cast<int>(signedDistance(fill, lattice.boundsOf(cell).center()) / widestCell - 0.9);
    };
    glm::ivec3 first = low;
    for (first[along] = low[along]; first[along] <= high[along]; ++first[along]) {
        for (first[across] = low[across]; first[across] <= high[across]; ++first[across]) {
            glm::ivec3 last = first;
            last[upAxis] = high[upAxis];
            first[upAxis] = low[upAxis];
            while (first[upAxis] <= last[upAxis] && clearCells(first) > 0) {
                first[upAxis] += clearCells(first);
            }
            while (first[upAxis] <= last[upAxis] && clearCells(last) > 0) {
                last[upAxis] -= clearCells(last);
            }
            if (first[upAxis] <= last[upAxis]) {
                columns.push_back({first, last[upAxis] - first[upAxis] + 1});
            }
        }
    }
}

} // namespace

Parcels::Parcels(const Scene& scene) : scene_(scene), lattice_(scene) {
    for (int axis = 0; axis < 2; ++axis) {
        upAxis_ = std::abs(scene.restingGravity()[axis]) > std::abs(scene.restingGravity()[upAxis_]) ? axis : upAxis_;
    }
    std::vector<Column> reached;
    std::vector<Bounds> fillBounds;
    for (const Fill& fill : scene.fills) {
        addColumns(scene, lattice_, fill.shape, upAxis_, reached);
        fillBounds.push_back(boundsOf(fill.shape));
    }
    std::ranges::sort(reached, {}, [&](const Column& column) { return rankOf(column.first); });
    std::vector<Column> columns;
    for (const Column& column : reached) {
        const std::int64_t offset = columns.empty() ? 0 : rankOf(column.first) - rankOf(columns.back().first);
        if (!columns.empty() && offset < columns.back().cells) {
            columns.back().cells = std::max(columns.back().cells, static_cast<int>(offset) + column.cells);
        } else {
            columns.push_back(column);
        }
    }

    std::vector<std::vector<Parcel>> measured(columns.size());
    tbb::parallel_for(std::size_t{0}, columns.size(), [&](std::size_t column) {
        measured[column] = measureColumn(scene, lattice_, fillBounds, columns[column], upAxis_);
    });
    std::size_t count = 0;
    for (const std::vector<Parcel>& column : measured) {
        count += column.size();
    }
    parcels_.reserve(count);
    std::vector<Parcel> slivers;
    for (std::vector<Parcel>& column : measured) {
        for (const Parcel& parcel : std::exchange(column, {})) {
            (parcel.volume < 0.45 * volumeOf(lattice_.boundsOf(parcel.cell)) ? slivers : parcels_).push_back(parcel);
        }
    }
    for (const Parcel& sliver : slivers) {
        absorb(sliver);
    }

    for (const Fill& fill : scene.fills) {
        const Bounds bounds = boundsOf(fill.shape);
        if (std::ranges::none_of(parcels_, [&](const Parcel& parcel) {
                return bounds.grown(0.5 * scene.domain.spacing).contains(parcel.center);
            })) {
            throw InputError(fmt::format(
                "{}: [[fill]] holds no particle: it is thinner than their spacing of {:g} m, or inside a solid",
                fill.where, scene.domain.spacing));
        }
    }
}

std::int64_t Parcels::rankOf(glm::ivec3 cell) const {
    constexpr std::int64_t span = 1 << 20; // more cells than an axis may have
    return cell[upAxis_] + span * (cell[(upAxis_ + 1) % 3] + span * cell[(upAxis_ + 2) % 3]);
}

std::optional<std::size_t> Parcels::find(glm::ivec3 cell) const {
    const auto found =
        std::ranges::lower_bound(parcels_, rankOf(cell), {}, [&](const Parcel& parcel) { return rankOf(parcel.cell); });
    if (found == parcels_.end() || found->cell != cell) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - parcels_.begin());
}

bool Parcels::isWalledOff(const Parcel& parcel, glm::dvec3 point) const {
    return parcel.nearSolid && std::ranges::any_of(scene_.solids, [&](const Solid& solid) {
               return parts(solid.shape, parcel.center, point);
           });
}

/// Gives the liquid of a mostly empty cell to the nearest parcel beside it, so that no volume is lost.
void Parcels::absorb(const Parcel& sliver) {
    Parcel* nearest = nullptr;
    for (int side = 0; side < 27; ++side) {
        const std::optional<std::size_t> index = find(sliver.cell + glm::ivec3(side % 3, side / 3 % 3, side / 9) - 1);
        Parcel* candidate = index ? &parcels_[*index] : nullptr;
        if (candidate != nullptr && !isWalledOff(*candidate, sliver.center) &&
            (nearest == nullptr ||
             distance(candidate->center, sliver.center) < distance(nearest->center, sliver.center))) {
            nearest = candidate;
        }
    }
    if (nearest != nullptr) {
        nearest->volume += sliver.volume;
        nearest->center = mix(nearest->center, sliver.center, sliver.volume / nearest->volume);
    }
}

} // namespace spindrift
