// What enters and leaves the liquid: emitters, drains, and the energy that beaches take.
#pragma once

#include "sim/solvers/nozzles.hpp"
#include "sim/solvers/sph/context.hpp"

namespace spindrift {

template <class real>
class SphFlows {
public:
    /// Emitted particles get their ids from `firstId` on. Throws InputError.
    SphFlows(SphContext<real>& context, int firstId);

    [[nodiscard]] const Nozzles& nozzles() const { return nozzles_; }
    void start();

    /// Before the sort, into the vacant slots before `end`.
    void emit(int end);
    /// Between the kick and the drift.
    void steer(Range slots);
    void absorbWaves(Range slots);
    /// After the drift.
    void drain(Range slots);

    /// Fills in what was emitted, refused and removed.
    void account(Statistics& statistics);
    Buffer<glm::ivec4>& valves() { return valves_; }

private:
    template <class Kernel>
    void bindNozzles(Kernel& kernel) const;

    SphContext<real>& context_;
    SphBuffers<real>& buffers_;
    int firstId_;
    Nozzles nozzles_;
    Buffer<glm::vec<4, real>> nozzleShapes_;
    Buffer<int> nozzleIndex_;
    Buffer<glm::ivec4> valves_, nextValves_;
};

extern template class SphFlows<float>;
extern template class SphFlows<double>;

} // namespace spindrift
