// What the parts of the sph solver share, and how it is bound to their kernels.
#pragma once

#include "sim/parallel/slabs.hpp"
#include "sim/solvers/column_grid.hpp"
#include "sim/solvers/sph/buffers.hpp"
#include "sim/solvers/sph/setup.hpp"
#include "sim/solvers/surroundings.hpp"

namespace spindrift {

template <class real>
struct SphContext {
    using vec4 = glm::vec<4, real>;

    SphContext(const Scene& scene, Device& device, const SphConstants& constants, Slabs slabs, int slots)
        : scene(scene), device(device), constants(constants), slabs(std::move(slabs)), slots(slots),
          grid(gridFor(slots)),
          surroundings(scene, device, constants.support, constants.longestStep, 0.5 * constants.soundSpeed) {}

    [[nodiscard]] const Ranks& ranks() const { return slabs.ranks(); }
    [[nodiscard]] ColumnGrid gridFor(int count) const {
        return {scene, constants.support, constants.support / 2, count};
    }
    [[nodiscard]] double secondsPerTick() const { return constants.longestStep / kernels::Clock::longestStepTicks; }

    template <class Kernel>
    void bindSlab(Kernel& kernel) const {
        kernel.slabAxis[slabs.axis()] = 1;
        kernel.ownSpan = slabs.ownSpan();
    }

    template <class Kernel>
    void bindSearch(Kernel& kernel) const {
        grid.bindGrid(kernel);
        grid.bindIndex(kernel, buffers.sortedKeys, buffers.keyIndex);
    }

    template <class Kernel>
    void bindSurroundings(Kernel& kernel, const Buffer<vec4>& bodyStates) const {
        bindSearch(kernel);
        surroundings.bindWalls(kernel, bodyStates);
        surroundings.bindFrame(kernel, buffers.clock);
    }

    /// For a kernel with wall_shade.glsl.
    template <class Kernel>
    void bindShade(Kernel& kernel, const Buffer<vec4>& bodyStates) const {
        bindSurroundings(kernel, bodyStates);
        kernel.normalisation = real(constants.normalisation);
        const ShadeLattice lattice = shadeLatticeOf(scene.domain);
        kernel.latticeOrigin = lattice.origin;
        kernel.latticePitch = lattice.pitch;
        kernel.latticeFirst = lattice.first;
        kernel.latticeLast = lattice.last;
        kernel.wallProfile = wallProfile;
    }

    /// For a kernel with wall_terms.glsl.
    template <class Kernel>
    void bindWallTerms(Kernel& kernel, const Buffer<vec4>& bodyStates) const {
        bindShade(kernel, bodyStates);
        kernel.spacing = real(scene.domain.spacing);
        kernel.secondsPerTick = real(secondsPerTick());
        kernel.soundSpeed = real(constants.soundSpeed);
        kernel.normalFriction = real(constants.frictionOf(constants.viscosity));
        kernel.shearFriction = real(constants.frictionOf(scene.fluid.viscosity));
        kernel.tangentAxes = real(constants.dimensions - 1);
        kernel.places = buffers.sortedPlaces;
        kernel.rates = buffers.rates;
        kernel.lastRates = buffers.sortedRates;
    }

    const Scene& scene;
    Device& device;
    SphConstants constants;
    Slabs slabs; ///< in the last step
    int slots;
    ColumnGrid grid;
    Surroundings<real> surroundings;
    SphBuffers<real> buffers;
    Buffer<vec4> wallProfile;
};

} // namespace spindrift
