#pragma once

#include "sim/geometry/shape.hpp"

namespace spindrift {

/// Of an unmoved shape at unit density. In a flat scene they are per metre of y.
struct MassProperties {
    double volume = 0;
    glm::dvec3 center{};   ///< of its bounds, if it has no volume
    glm::dmat3 inertia{0}; ///< about the centre
    double radius = 0;     ///< of a sphere about the centre that holds it
};

/// Overlapping shells count once.
MassProperties massPropertiesOf(const Shape& shape, bool flat);

/// A few hundred points that cover what an unmoved shape can rest on, with the corners and edges of a box.
std::vector<glm::dvec3> contactPointsOf(const Shape& shape, bool flat);

} // namespace spindrift
