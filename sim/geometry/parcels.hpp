// Divides a scene's liquid into parcels, one to a lattice cell.
#pragma once

#include "sim/geometry/lattice.hpp"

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
    /// Overlapping fills count once, and solids are cut out. Throws InputError for a fill that is too small to hold
    /// one.
    explicit Parcels(const Scene& scene);

    /// Column by column, each from its lowest cell along upAxis().
    [[nodiscard]] const std::vector<Parcel>& all() const { return parcels_; }
    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    /// The axis nearest to gravity.
    [[nodiscard]] int upAxis() const { return upAxis_; }
    [[nodiscard]] std::optional<std::size_t> find(glm::ivec3 cell) const;
    /// Whether a solid stands between a parcel and a point near it.
    [[nodiscard]] bool isWalledOff(const Parcel& parcel, glm::dvec3 point) const;

private:
    [[nodiscard]] std::int64_t rankOf(glm::ivec3 cell) const;
    void absorb(const Parcel& sliver);

    const Scene& scene_;
    Lattice lattice_;
    int upAxis_ = 2;
    std::vector<Parcel> parcels_;
};

/// The pressure over density at each parcel, in m^2/s^2: hydrostatic where a wall carries the liquid, else zero.
std::vector<double> restingPressures(const Scene& scene, const Parcels& parcels);

} // namespace spindrift
