// Divides a scene's liquid into parcels, one to a lattice cell.
#pragma once

#include "sim/geometry/lattice.hpp"
#include "sim/parallel/ranks.hpp"

namespace spindrift {

struct Parcel {
    glm::dvec3 center{}; ///< of its liquid
    double volume = 0;
    glm::ivec3 cell{};
    int fill = 0;           ///< The last fill that covers it.
    bool nearSolid = false; ///< False only if no solid is within two cells.
};

class Parcels {
public:
    /// A line of cells along the up axis that a fill's bounds reach.
    struct Column {
        glm::ivec3 first{};
        int cells = 0;
    };

    /// Overlapping fills count once, and solids are cut out. Throws InputError for a fill that is too thin to hold
    /// them. Each rank finds a share of the columns; end to end, those are what one rank alone finds.
    explicit Parcels(const Scene& scene, Ranks ranks = {});

    /// Column by column, each from its lowest cell along upAxis(). A few columns around the rank's own are there too.
    [[nodiscard]] const std::vector<Parcel>& all() const { return parcels_; }
    [[nodiscard]] bool isOwn(const Parcel& parcel) const;
    /// It rises from one parcel to the next.
    [[nodiscard]] std::int64_t keyOf(glm::ivec3 cell) const;
    [[nodiscard]] const Ranks& ranks() const { return ranks_; }
    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    /// The axis nearest to gravity.
    [[nodiscard]] int upAxis() const { return upAxis_; }
    [[nodiscard]] std::optional<std::size_t> find(glm::ivec3 cell) const;
    /// Whether a solid stands between a parcel and a point near it.
    [[nodiscard]] bool isWalledOff(const Parcel& parcel, glm::dvec3 point) const;

private:
    [[nodiscard]] std::vector<Column> findColumns() const;
    void keepShareOf(std::vector<Column>& columns);
    [[nodiscard]] std::optional<std::size_t> nearestTo(const Parcel& sliver) const;
    /// Returns the volume that each fill loses on this rank.
    std::vector<double> absorb(const std::vector<Parcel>& slivers);
    void requireFills(std::vector<double> lost) const;

    const Scene& scene_;
    Ranks ranks_;
    Lattice lattice_;
    std::vector<Bounds> solidBounds_; ///< with a margin of three spacings
    int upAxis_ = 2;
    std::int64_t firstKey_ = 0, endKey_ = INT64_MAX; ///< of the rank's own
    std::vector<Parcel> parcels_;
};

/// The pressure over density at each of the rank's own parcels, in m^2/s^2: hydrostatic where a wall carries the
/// liquid, else zero.
std::vector<double> restingPressures(const Scene& scene, const Parcels& parcels);

} // namespace spindrift
