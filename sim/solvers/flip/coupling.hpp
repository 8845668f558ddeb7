// The bodies in the flip solver. Each step's pressure is solved together with the free bodies' motion in it.
#pragma once

#include "sim/solvers/body_steps.hpp"
#include "sim/solvers/flip/anderson.hpp"
#include "sim/solvers/flip/context.hpp"

namespace spindrift {

template <class real>
class FlipCoupling {
public:
    explicit FlipCoupling(FlipContext<real>& context);

    [[nodiscard]] std::size_t deviceBytes() const { return steps_.deviceBytes(); }
    /// A step is cut into so many for the contacts of free bodies, and its ticks are a multiple of it.
    [[nodiscard]] int parts() const { return parts_; }
    void start();
    void addState(std::vector<NamedBuffer>& named);

    /// Takes the bodies to the end of the step.
    void arrive();
    /// Of any point of a body.
    [[nodiscard]] double topSpeed() const;
    /// Finds the bodies' next step, and calls `solve` until the pressure agrees with it.
    void settle(const std::function<void()>& solve);
    std::vector<SolidState> solids(double blend, bool weighed);

private:
    using vec4 = glm::vec<4, real>;
    using Loads = BodySteps<real>::Loads;

    void sweep();
    void weigh(int bodies);
    /// The free bodies' loads as six numbers each, scaled so that their squares compare as energies.
    [[nodiscard]] Anderson::Vector read(const Loads& loads) const;
    void hold(const Anderson::Vector& scaled);

    FlipContext<real>& context_;
    Surroundings<real>& surroundings_;
    int parts_;
    BodySteps<real> steps_;
    Anderson::Vector roots_;  ///< of the mass or the inertia that each number meets
    Anderson::Vector shares_; ///< the body's own, of that and of the liquid that it is taken to move
    Loads held_;              ///< what the free bodies are given
    Buffer<vec4> coming_, spare_;
};

extern template class FlipCoupling<float>;
extern template class FlipCoupling<double>;

} // namespace spindrift
