#include "sim/solvers/sph/pair_passes.hpp"

#include "kernels/sph/extra_kernels.hpp"
#include "kernels/sph/schedules.hpp"

namespace spindrift {
namespace {

template <class Kernel, class real>
void launchPairs(SphContext<real>& context, Range slots) {
    const SphConstants& constants = context.constants;
    const double stiffness = constants.soundSpeed * constants.soundSpeed;
    const double diffusion = context.scene.sph.densityDiffusion * constants.support * constants.soundSpeed;
    // The kernel divides by it. This floor is far below rounding.
    const double friction =
        std::max(constants.frictionOf(constants.viscosity), 1e-18 * constants.soundSpeed * constants.support);
    Kernel pairs;
    context.bindSurroundings(pairs, context.surroundings.states);
    pairs.support = real(constants.support);
    pairs.inverseSupport = real(1 / constants.support);
    pairs.softening = real(1e-12 * constants.support * constants.support);
    pairs.stiffness = real(stiffness / friction);
    pairs.farRelief = real(constants.farRelief);
    pairs.diffusion = real(diffusion);
    pairs.slopePerGravity = real(diffusion / stiffness);
    pairs.rateScale = constants.slopeScale * glm::dvec4(glm::dvec3(friction), 1);
    pairs.places = context.buffers.sortedPlaces;
    pairs.motions = context.buffers.sortedMotions;
    pairs.rates = context.buffers.rates;
    context.device.launch(pairs, slots);
}

template <class real>
void addSurfaceTension(SphContext<real>& context) {
    const auto launch = [&](auto kernel) {
        context.bindShade(kernel, context.surroundings.states);
        kernel.places = context.buffers.sortedPlaces;
        kernel.normals = context.buffers.moves;
        context.device.launch(kernel, context.slots);
    };
    launch(kernels::sph::SurfaceNormals<real>());
    kernels::sph::SurfaceTension<real> tension;
    tension.tension = real(context.scene.fluid.surfaceTension / context.scene.fluid.density);
    tension.tangentAxes = real(context.constants.dimensions - 1);
    tension.rates = context.buffers.rates;
    launch(tension);
}

} // namespace

template <class real>
void sumPairs(SphContext<real>& context, Range slots) {
    launchPairs<kernels::sph::PairRates<real>>(context, slots);
    if (context.scene.domain.period() != glm::dvec3(0)) {
        launchPairs<kernels::sph::PairImages<real>>(context, slots);
    }
    if (context.scene.fluid.surfaceTension > 0) {
        addSurfaceTension(context);
    }
}

template void sumPairs(SphContext<float>&, Range);
template void sumPairs(SphContext<double>&, Range);

} // namespace spindrift
