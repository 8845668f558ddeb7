// How the sph solver weighs the bodies, and when it steps them.
#pragma once

#include "sim/solvers/body_steps.hpp"
#include "sim/solvers/sph/context.hpp"

namespace spindrift {

template <class real>
class SphCoupling {
public:
    explicit SphCoupling(SphContext<real>& context);

    [[nodiscard]] std::size_t deviceBytes() const { return steps_.deviceBytes(); }
    void start() { steps_.start(); }
    /// After the liquid's step.
    void step();
    std::vector<SolidState> solids(double blend, bool weighed);

private:
    void weigh(int bodies);

    SphContext<real>& context_;
    Surroundings<real>& surroundings_;
    BodySteps<real> steps_;
};

extern template class SphCoupling<float>;
extern template class SphCoupling<double>;

} // namespace spindrift
