// A lattice Boltzmann fluid as its nineteen populations, in a box that is periodic along x and y, in units of a cell
// and a step. It shares no code with the product.
#pragma once

#include <array>
#include <vector>

namespace spindrift::reference {

class PopulationBox {
public:
    using Vector = std::array<double, 3>;

    /// Less the density at rest.
    struct Flow {
        double density = 0;
        Vector velocity{};
    };

    std::array<int, 3> size{};
    double viscosity = 0;
    double smagorinsky = 0;
    double resolvedStrain = 0;
    /// A plate across z lies this share of a cell below the first layer, and so as far above the last as is left.
    /// Negative for none.
    double plateDepth = -1;

    /// At equilibrium, with x running fastest.
    void start(const std::vector<Flow>& flows);
    void step();
    [[nodiscard]] Flow flowIn(int cell) const;

private:
    using Populations = std::array<double, 19>;

    [[nodiscard]] double arriving(std::array<int, 3> cell, int direction) const;
    [[nodiscard]] Populations collided(const Populations& populations) const;

    std::vector<Populations> cells_;
};

} // namespace spindrift::reference
