// What is read from the flip solver's state.
#pragma once

#include "sim/solvers/flip/context.hpp"
#include "sim/solvers/step_ends.hpp"

namespace spindrift {

/// The methods that Solver has too are as there.
template <class real>
class FlipOutputs {
public:
    explicit FlipOutputs(FlipContext<real>& context) : context_(context) {}

    void placeProbes(const std::vector<Probe>& probes);
    /// The grid holds one moment only, so the probes are read at the end of every step.
    void readProbes();
    void addState(std::vector<NamedBuffer>& named);

    std::vector<Sample> sampleProbes(double blend);
    double volumeWithin(double blend, int region);
    Statistics statistics(double blend);
    PointView view(double blend);
    std::vector<ParticleState> particles();
    [[nodiscard]] StepEnds<real> lastStepEnds() const;

private:
    FlipContext<real>& context_;
    std::vector<Probe> points_;
    Buffer<glm::vec<4, real>> probes_, samples_, lastSamples_;
};

extern template class FlipOutputs<float>;
extern template class FlipOutputs<double>;

} // namespace spindrift
