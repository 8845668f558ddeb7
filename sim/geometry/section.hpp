#pragma once

#include "sim/geometry/shape.hpp"

namespace spindrift {

/// The outline of an unmoved shape as seen along a unit direction, in the plane through the centre of its bounds. In a
/// flat scene it is a metre deep.
class Section {
public:
    /// The shape must outlive it.
    Section(const Shape& shape, glm::dvec3 direction, bool flat);

    /// The rectangle around it.
    [[nodiscard]] glm::dvec3 corner() const { return corner_; }
    [[nodiscard]] glm::dvec3 edge(int side) const { return edges_.at(side); }

    /// At shares of the two edges.
    [[nodiscard]] glm::dvec3 pointAt(glm::dvec2 shares) const {
        return corner_ + shares.x * edges_[0] + shares.y * edges_[1];
    }
    [[nodiscard]] bool covers(glm::dvec2 shares) const { return isPierced(shape_, pointAt(shares), direction_); }
    [[nodiscard]] double area() const;

private:
    const Shape& shape_;
    glm::dvec3 direction_;
    bool flat_;
    glm::dvec3 corner_{};
    std::array<glm::dvec3, 2> edges_{};
};

} // namespace spindrift
