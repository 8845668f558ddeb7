// The liquid's loads on the bodies, and the bodies' steps.
#pragma once

#include "sim/solvers/sph/context.hpp"

namespace spindrift {

template <class real>
class SphCoupling {
public:
    explicit SphCoupling(SphContext<real>& context);

    [[nodiscard]] std::size_t deviceBytes() const;
    void start();
    /// After the liquid's step.
    void step();
    std::vector<SolidState> solids(double blend, bool weighed);

private:
    using vec4 = glm::vec<4, real>;

    struct Loads {
        Buffer<vec4> forces, moments;
    };

    void weigh(int bodies);
    void fold(const Loads& parts, Loads& sums, int count, int runLength);
    void touch();

    SphContext<real>& context_;
    Surroundings<real>& surroundings_;
    int lanes_ = 0; ///< that share the weighing of a body
    Loads parts_, partSums_, totals_, contacts_;
};

extern template class SphCoupling<float>;
extern template class SphCoupling<double>;

} // namespace spindrift
