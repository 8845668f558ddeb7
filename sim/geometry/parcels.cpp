#include "sim/geometry/parcels.hpp"

#include "spindrift/errors.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace spindrift {
namespace {

constexpr std::int64_t span = 1 << 20; ///< more cells than an axis may have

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
        const glm::dvec3 at = placeIn(grid, sample);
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
    std::vector<const Shape*> cutting;
    for (const Shape* solid : nearby.solids) {
        if (solid->mesh && !boundsOf(*solid).grown(3 * scene.domain.spacing).touches(bounds)) {
            continue;
        }
        const Cover cover = coverOf(*solid, bounds);
        blocked = std::max(blocked, cover);
        if (cover == Cover::Part) {
            cutting.push_back(solid);
        }
        parcel.nearSolid = parcel.nearSolid || signedDistance(*solid, parcel.center) < 3 * scene.domain.spacing;
    }
    if (filled == Cover::None || blocked == Cover::Whole) {
        parcel.volume = 0;
    } else if (filled == Cover::Part || blocked == Cover::Part) {
        parcel = sampleCell(scene, {nearby.fills, std::move(cutting)}, bounds, parcel);
        parcel.center = clearOfSolids(parcel.center, nearby, 0.15 * scene.domain.spacing);
    }
    return parcel;
}

using Column = Parcels::Column;

std::vector<Parcel> measureColumn(const Scene& scene, const Lattice& lattice, const std::vector<Bounds>& fillBounds,
                                  const std::vector<Bounds>& solidBounds, const Column& column, int upAxis) {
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
    for (const auto& [solid, bounds] : std::views::zip(scene.solids, solidBounds)) {
        if (bounds.touches(extent)) {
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

Parcels::Parcels(const Scene& scene, Ranks ranks) : scene_(scene), ranks_(std::move(ranks)), lattice_(scene) {
    for (int axis = 0; axis < 2; ++axis) {
        upAxis_ = std::abs(scene.restingGravity()[axis]) > std::abs(scene.restingGravity()[upAxis_]) ? axis : upAxis_;
    }
    for (const Solid& solid : scene.solids) {
        solidBounds_.push_back(boundsOf(solid.shape).grown(3 * scene.domain.spacing));
    }
    std::vector<Column> columns = findColumns();
    keepShareOf(columns);
    std::vector<Bounds> fillBounds;
    fillBounds.reserve(scene.fills.size());
    for (const Fill& fill : scene.fills) {
        fillBounds.push_back(boundsOf(fill.shape));
    }
    std::vector<std::vector<Parcel>> measured(columns.size());
    tbb::parallel_for(std::size_t{0}, columns.size(), [&](std::size_t column) {
        measured[column] = measureColumn(scene, lattice_, fillBounds, solidBounds_, columns[column], upAxis_);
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
    requireFills(absorb(slivers));
}

void Parcels::requireFills(std::vector<double> lost) const {
    constexpr double mostLostShare = 0.1;
    std::vector<double> kept(lost.size());
    for (const Parcel& parcel : parcels_) {
        kept[parcel.fill] += isOwn(parcel) ? parcel.volume : 0;
    }
    ranks_.add(kept);
    ranks_.add(lost);
    const double spacing = scene_.domain.spacing;
    for (const auto& [fill, keptVolume, lostVolume] : std::views::zip(scene_.fills, kept, lost)) {
        const Bounds bounds = boundsOf(fill.shape).grown(0.5 * spacing);
        const auto isNear = [&](const Parcel& parcel) { return isOwn(parcel) && bounds.contains(parcel.center); };
        // A fill that later ones cover has no parcel in its name.
        if (keptVolume == 0 && !ranks_.any(std::ranges::any_of(parcels_, isNear))) {
            throw InputError(fmt::format(
                "{}: [[fill]] holds no particle: it is thinner than their spacing of {:g} m, or inside a solid",
                fill.where, spacing));
        }
        if (const double share = lostVolume / (keptVolume + lostVolume);
            share > mostLostShare && lostVolume > std::pow(spacing, scene_.domain.dimensions())) {
            throw InputError(fmt::format("{}: {:.0f} % of [[fill]] is too thin for particles with a spacing of {:g} m, "
                                         "and would be lost; make the spacing finer",
                                         fill.where, 100 * share, spacing));
        }
    }
}

std::vector<Column> Parcels::findColumns() const {
    std::vector<Column> reached;
    for (const Fill& fill : scene_.fills) {
        addColumns(scene_, lattice_, fill.shape, upAxis_, reached);
    }
    std::ranges::sort(reached, {}, [&](const Column& column) { return keyOf(column.first); });
    std::vector<Column> columns;
    for (const Column& column : reached) {
        const std::int64_t offset = columns.empty() ? 0 : keyOf(column.first) - keyOf(columns.back().first);
        if (!columns.empty() && offset < columns.back().cells) {
            columns.back().cells = std::max(columns.back().cells, static_cast<int>(offset) + column.cells);
        } else {
            columns.push_back(column);
        }
    }
    return columns;
}

// A parcel depends on slivers a cell away, those on parcels a cell from them, and pressures on one more.
void Parcels::keepShareOf(std::vector<Column>& columns) {
    constexpr int margin = 3;
    const double total = std::ranges::fold_left(columns, 0.0, [](double sum, Column each) { return sum + each.cells; });
    const auto startOf = [&](int rank) {
        double before = 0;
        for (const Column& column : columns) {
            if (before >= total * rank / ranks_.count()) {
                return keyOf(column.first) / span * span;
            }
            before += column.cells;
        }
        return span * span * span;
    };
    firstKey_ = startOf(ranks_.index());
    endKey_ = startOf(ranks_.index() + 1);
    const std::int64_t reach =
        (margin + 1) * span + (scene_.domain.hasAxis((upAxis_ + 2) % 3) ? margin * span * span : 0);
    std::erase_if(columns, [&](const Column& column) {
        return keyOf(column.first) < firstKey_ - reach || keyOf(column.first) >= endKey_ + reach;
    });
}

bool Parcels::isOwn(const Parcel& parcel) const {
    return keyOf(parcel.cell) >= firstKey_ && keyOf(parcel.cell) < endKey_;
}

std::int64_t Parcels::keyOf(glm::ivec3 cell) const {
    return cell[upAxis_] + span * (cell[(upAxis_ + 1) % 3] + span * cell[(upAxis_ + 2) % 3]);
}

std::optional<std::size_t> Parcels::find(glm::ivec3 cell) const {
    const auto found =
        std::ranges::lower_bound(parcels_, keyOf(cell), {}, [&](const Parcel& parcel) { return keyOf(parcel.cell); });
    if (found == parcels_.end() || found->cell != cell) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - parcels_.begin());
}

bool Parcels::isWalledOff(const Parcel& parcel, glm::dvec3 point) const {
    const Bounds way{min(parcel.center, point), max(parcel.center, point)};
    for (std::size_t solid = 0; parcel.nearSolid && solid < solidBounds_.size(); ++solid) {
        if (solidBounds_[solid].touches(way) && parts(scene_.solids[solid].shape, parcel.center, point)) {
            return true;
        }
    }
    return false;
}

std::optional<std::size_t> Parcels::nearestTo(const Parcel& sliver) const {
    std::optional<std::size_t> nearest;
    const auto wayTo = [&](std::size_t parcel) { return distance(parcels_[parcel].center, sliver.center); };
    for (int side = 0; side < 27; ++side) {
        const std::optional<std::size_t> index = find(sliver.cell + placeIn(glm::ivec3(3), side) - 1);
        if (index && !isWalledOff(parcels_[*index], sliver.center) && (!nearest || wayTo(*index) < wayTo(*nearest))) {
            nearest = index;
        }
    }
    return nearest;
}

/// Gives the liquid of each mostly empty cell to the nearest parcel beside it. All choose before any parcel moves, or a
/// choice could depend on cells far away.
std::vector<double> Parcels::absorb(const std::vector<Parcel>& slivers) {
    std::vector<std::optional<std::size_t>> chosen(slivers.size());
    tbb::parallel_for(std::size_t{0}, slivers.size(),
                      [&](std::size_t index) { chosen[index] = nearestTo(slivers[index]); });
    std::vector<double> lost(scene_.fills.size());
    for (const auto& [sliver, nearest] : std::views::zip(slivers, chosen)) {
        if (nearest) {
            Parcel& parcel = parcels_[nearest.value()];
            parcel.volume += sliver.volume;
            parcel.center = mix(parcel.center, sliver.center, sliver.volume / parcel.volume);
        } else if (isOwn(sliver)) {
            lost[sliver.fill] += sliver.volume;
        }
    }
    return lost;
}

} // namespace spindrift
