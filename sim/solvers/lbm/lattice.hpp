// What the lattice Boltzmann solver chooses for a scene.
#pragma once

#include "sim/solvers/grid/setup.hpp"

namespace spindrift {

/// Cubic cells in the middle of the domain. They fill a period, and leave less than half a cell before other faces.
/// Throws InputError.
NodeBox latticeBoxOf(const Scene& scene);

struct Lattice {
    /// Throws InputError.
    Lattice(const Scene& scene, Precision precision, const Ranks& ranks);

    [[nodiscard]] double pitch() const { return box.pitch.x; }
    [[nodiscard]] int layerArea() const { return box.cells.x * box.cells.y; }
    /// What this rank holds, its rims included. Its buffers and kernels count these.
    [[nodiscard]] glm::ivec3 heldCells() const { return {box.cells.x, box.cells.y, layers.held().count}; }
    [[nodiscard]] int cellCount() const { return layerArea() * layers.held().count; }
    [[nodiscard]] Range cellsIn(int firstLayer, int count) const {
        return {firstLayer * layerArea(), count * layerArea()};
    }
    [[nodiscard]] Range ownCells() const { return cellsIn(layers.below(), layers.owned().count); }
    /// A held cell's place in `box`.
    [[nodiscard]] glm::ivec3 cellAt(int index) const {
        return placeIn(box.cells, index) + glm::ivec3(0, 0, layers.held().first);
    }
    /// See collided() in kernels/lbm/formulas.glsl.
    [[nodiscard]] glm::dvec3 relaxationFor(double dt) const;
    /// In a line.
    [[nodiscard]] std::string describe() const;

    const Scene& scene;
    NodeBox box; ///< of the whole domain
    Layers layers;
    FaceTable faces;
    double speed;       ///< m/s, that the scene leads one to expect
    double longestStep; ///< seconds
    bool isNarrow;      ///< Moments have 16 bits.
};

} // namespace spindrift
