// What is read from the grid solver's state.
#pragma once

#include "sim/solvers/grid/context.hpp"

namespace spindrift {

/// The methods are those of Solver.
template <class real>
class GridOutputs {
public:
    explicit GridOutputs(GridContext<real>& context) : context_(context) {}

    void placeProbes(const std::vector<Probe>& probes);
    std::vector<Sample> sampleProbes(double blend);
    double volumeWithin(double blend, int region);
    std::vector<SolidState> solids(double blend, bool weighed);
    Statistics statistics(double blend);
    FieldView view(double blend);
    std::vector<CellState> cells();
    /// The centre of the fastest cell, or of one that is not a number.
    glm::dvec3 wildestPlace();

private:
    double totalOf(int quantity, double blend, int region = -1);
    /// Over the density. Where no face is open, only differences of pressure have a meaning, so this is taken away.
    double meanPressure();

    GridContext<real>& context_;
    std::vector<Probe> points_;
    Buffer<glm::vec<4, real>> probes_, samples_;
};

} // namespace spindrift
