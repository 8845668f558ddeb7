// What the lattice Boltzmann solver chooses for a scene.
#pragma once

#include "sim/solvers/grid/setup.hpp"

namespace spindrift {

/// Cubic cells in the middle of the domain. They fill a period, and leave less than half a cell before other faces.
/// Throws InputError.
NodeBox latticeBoxOf(const Scene& scene);

struct Lattice {
    /// Throws InputError.
    Lattice(const Scene& scene, Precision precision);

    [[nodiscard]] double pitch() const { return box.pitch.x; }
    [[nodiscard]] int cellCount() const { return static_cast<int>(box.count()); }
    /// See collided() in kernels/lbm/formulas.glsl.
    [[nodiscard]] glm::dvec3 relaxationFor(double dt) const;
    /// In a line.
    [[nodiscard]] std::string describe() const;

    const Scene& scene;
    NodeBox box;
    FaceTable faces;
    double speed;       ///< m/s, that the scene leads one to expect
    double longestStep; ///< seconds
    bool isNarrow;      ///< Moments have 16 bits.
};

} // namespace spindrift
