// Particles that the flow carries, and that do nothing to it. Every rank has them all, and moves those in its slab.
#pragma once

#include "sim/solvers/lbm/context.hpp"

namespace spindrift {

template <class real>
class Tracers {
public:
    static constexpr double bytesEach = 3 * sizeof(glm::fvec4);

    explicit Tracers(LbmContext<real>& context) : context_(context) {}

    /// Throws InputError if there is no room for them.
    void start();
    /// To the last step's end.
    void advance();
    [[nodiscard]] NamedBuffer state() { return {"tracers", &places_}; }
    [[nodiscard]] PointView view(double time) const;
    [[nodiscard]] std::vector<ParticleState> particles();

private:
    void trace(double time, View<glm::fvec4> moved) const;

    LbmContext<real>& context_;
    Buffer<glm::fvec4> homes_, places_, spare_;
};

} // namespace spindrift
