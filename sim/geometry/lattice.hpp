#pragma once

#include "sim/scene/scene.hpp"

#include <cstdint>

namespace spindrift {

/// Cells of about one spacing that tile the domain. They stretch a little so that their faces fall on the domain's
/// faces and on those of the scene's boxes, whether or not these are multiples of the spacing apart.
class Lattice {
public:
    explicit Lattice(const Scene& scene);

    [[nodiscard]] bool contains(glm::ivec3 cell) const;
    [[nodiscard]] Bounds boundsOf(glm::ivec3 cell) const;
    /// The cell that holds a point, or the nearest one.
    [[nodiscard]] glm::ivec3 cellAt(glm::dvec3 point) const;

private:
    std::array<std::vector<double>, 3> faces_;
};

} // namespace spindrift
