// The equations of docs/grid.md, plainly and in double precision. It shares no code with the product.
#pragma once

#include <glm/glm.hpp>

#include <array>
#include <vector>

namespace reference {

using Numbers = std::vector<double>;

/// Cells that wrap around along every axis, with x running fastest.
struct Torus {
    glm::ivec3 cells{};

    [[nodiscard]] int size() const { return cells.x * cells.y * cells.z; }
    [[nodiscard]] glm::ivec3 placeOf(int index) const {
        return glm::ivec3(index, index / cells.x, index / (cells.x * cells.y)) % cells;
    }
    [[nodiscard]] int moved(int index, int axis, int steps) const;
};

/// A weight for each cell's three lower faces, and its anchor in w.
using Matrix = std::vector<glm::dvec4>;

Numbers times(const Torus& torus, const Matrix& matrix, const Numbers& values);
/// By conjugate gradients, with no preconditioner.
Numbers solve(const Torus& torus, const Matrix& matrix, const Numbers& source);

/// Flow in a periodic box of cubes.
struct PeriodicFlow {
    Torus torus;
    double spacing = 0;
    double viscosity = 0;
    std::array<Numbers, 3> velocity{}; ///< through each cell's lower faces
    Numbers pressure{};                ///< over the density
    Numbers smoke{};

    void step(double dt);
};

} // namespace reference
