// What gauges, the renderer and the library read of the sph solver's particles.
#pragma once

#include "sim/solvers/sph/context.hpp"
#include "sim/solvers/step_ends.hpp"

namespace spindrift {

template <class real>
class SphOutputs {
public:
    explicit SphOutputs(SphContext<real>& context)
        : context_(context), scene_(context.scene), device_(context.device), ranks_(context.ranks()),
          buffers_(context.buffers) {}

    void placeProbes(const std::vector<Probe>& points);
    std::vector<Sample> sampleProbes(double blend);
    double volumeWithin(double blend, int region);
    /// Without the emitters' accounts.
    Statistics statistics(double blend);
    PointView view(double blend);
    std::vector<ParticleState> particles();
    [[nodiscard]] StepEnds<real> lastStepEnds() const;
    [[noreturn]] void reportBlowUp(const StepSpan& span);

private:
    using vec4 = glm::vec<4, real>;

    [[nodiscard]] glm::dvec2 densityAndPressure(double compression) const;

    SphContext<real>& context_;
    const Scene& scene_;
    Device& device_;
    const Ranks& ranks_;
    SphBuffers<real>& buffers_;
    Buffer<vec4> probes_, samples_;
};

extern template class SphOutputs<float>;
extern template class SphOutputs<double>;

} // namespace spindrift
