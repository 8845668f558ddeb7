// What gauges, the renderer and the library read of the lattice.
#pragma once

#include "sim/solvers/lbm/context.hpp"

namespace spindrift {

template <class real>
class LbmOutputs {
public:
    explicit LbmOutputs(LbmContext<real>& context) : context_(context) {}

    void placeProbes(const std::vector<Probe>& probes);
    std::vector<Sample> sampleProbes(double blend);
    std::vector<SolidState> solids(double blend, bool weighed);
    [[nodiscard]] FieldView view() const;
    std::vector<CellState> cells();

private:
    using vec4 = glm::vec<4, real>;

    std::vector<vec4> probe(Moment moment, bool averaged);
    void weigh(int solid, SolidState& state);

    LbmContext<real>& context_;
    std::vector<Probe> points_;
    Buffer<vec4> probes_, samples_, forces_, torques_;
};

} // namespace spindrift
