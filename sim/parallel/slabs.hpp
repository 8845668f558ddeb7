#pragma once

#include "sim/parallel/ranks.hpp"
#include "sim/scene/scene.hpp"

namespace spindrift {

/// Which of this rank's items go to each rank. It can carry any number of lists of those.
class Route {
public:
    Route(Ranks ranks, const std::vector<std::vector<int>>& itemsFor);

    [[nodiscard]] std::vector<std::byte> carry(std::span<const std::byte> items, std::size_t itemBytes) const;

    template <class T>
    [[nodiscard]] std::vector<T> carry(const std::vector<T>& items) const {
        return valuesIn<T>(carry(std::as_bytes(std::span(items)), sizeof(T)));
    }

private:
    Ranks ranks_;
    std::vector<int> items_, counts_;
};

/// Particles belong to the rank in whose slab they are. The slabs lie along the domain's longest axis, and a place is
/// measured along that from its centre. An item whose place is not a number is no particle.
class Slabs {
public:
    /// Beyond the first and the last slab's borders.
    static constexpr double endless = 1e30;

    /// No slab will be thinner than `leastWidth`. Throws InputError if the domain is too short for that.
    Slabs(const Scene& scene, Ranks ranks, double leastWidth);

    [[nodiscard]] const Ranks& ranks() const { return ranks_; }
    [[nodiscard]] int axis() const { return axis_; }
    [[nodiscard]] bool wraps() const { return wraps_; }
    [[nodiscard]] double period() const { return wraps_ ? length_ : 0; }
    /// From the first number up to the second.
    [[nodiscard]] glm::dvec2 spanOf(int rank) const;
    [[nodiscard]] glm::dvec2 ownSpan() const { return spanOf(ranks_.index()); }
    /// What is within reach of a slab, leaving periods aside.
    [[nodiscard]] glm::dvec2 surroundingsOf(int rank, double reach) const;

    /// Gives the ranks equal shares of the particles that they have between them.
    void cut(const std::vector<double>& places);
    /// Moves each border by at most half a spacing toward that, from the particles that each rank has.
    void balance(const std::vector<double>& counts);
    /// To each rank that they are within reach of.
    [[nodiscard]] Route route(const std::vector<double>& places, double reach) const;

    /// Between the slabs. They are floats, so that kernels of either precision agree with the host.
    std::vector<float> borders;

private:
    [[nodiscard]] int ownerOf(double place) const;
    void keepWide();

    Ranks ranks_;
    int axis_ = 0;
    bool wraps_;
    double length_, spacing_, leastWidth_;
};

} // namespace spindrift
