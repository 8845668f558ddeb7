#include "sim/solvers/sph/coupling.hpp"

#include "kernels/sph/extra_kernels.hpp"

namespace spindrift {

// A team of lanes to each column of particles around the largest body.
template <class real>
SphCoupling<real>::SphCoupling(SphContext<real>& context)
    : context_(context), surroundings_(context.surroundings),
      steps_(context.scene, context.device, surroundings_,
             kernels::sph::Weigh<real>::lanesPerColumn *
                 std::pow(4 * (largestBodyRadius(context.scene) / context.constants.support + 1) + 1,
                          context.constants.dimensions - 1),
             context.secondsPerTick(), 0.02 * context.constants.flowSpeed) {}

template <class real>
void SphCoupling<real>::step() {
    if (surroundings_.bodies().movingCount() > 0) {
        context_.device.copy(surroundings_.states, surroundings_.lastStates);
        weigh(surroundings_.bodies().freeCount());
        steps_.step(context_.buffers.clock, surroundings_.lastStates, surroundings_.states, steps_.totals(), 1);
    }
}

template <class real>
void SphCoupling<real>::weigh(int bodies) {
    kernels::sph::Weigh<real> weigh;
    context_.bindWallTerms(weigh, surroundings_.lastStates);
    weigh.startMotions = context_.buffers.sortedMotions;
    weigh.endMotions = context_.buffers.motions;
    context_.bindSlab(weigh);
    steps_.weigh(weigh, bodies);
    if (bodies > 0 && !context_.ranks().isAlone()) {
        steps_.addOver(context_.ranks());
    }
}

template <class real>
std::vector<SolidState> SphCoupling<real>::solids(double blend, bool weighed) {
    std::vector<SolidState> solids = surroundings_.solidsAt(blend);
    if (weighed) {
        weigh(surroundings_.bodies().count());
        steps_.report(solids);
    }
    return solids;
}

template class SphCoupling<float>;
template class SphCoupling<double>;

} // namespace spindrift
