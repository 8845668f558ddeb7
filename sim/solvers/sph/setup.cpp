#include "sim/solvers/sph/setup.hpp"

#include "kernels/sph/kernels.hpp"

#include <numbers>
#include <ranges>

namespace spindrift {
namespace {

using Formulas = kernels::sph::Formulas<double>;
using Kick = kernels::sph::Kick<double>;

/// The relief at which the starting lattice would lose all friction against its weaker way of shearing, times the
/// spacing squared. The support is in spacings.
double neutralRelief(double support, int dimensions) {
    const int reach = static_cast<int>(support);
    const int depth = dimensions == 3 ? reach : 0;
    glm::dvec2 friction(0);
    glm::dvec2 relief(0);
    using std::views::iota;
    for (const auto [x, y, z] :
         std::views::cartesian_product(iota(-reach, reach + 1), iota(-depth, depth + 1), iota(-reach, reach + 1))) {
        const double squared = std::max(x * x + y * y + z * z, 1);
        const glm::dvec2 parting(2 * x * z, x * x - z * z); // in shear along the axes, and along the diagonals
        const glm::dvec2 work = Formulas::wendlandSlope(std::sqrt(squared), 1 / support) * parting * parting;
        friction += work / squared;
        relief += work;
    }
    return std::min(friction.x / relief.x, friction.y / relief.y);
}

SphConstants constantsFor(const Scene& scene, double flowSpeed) {
    constexpr double machNumber = 0.1;    // Density then varies by about 1 %.
    constexpr double viscousLimit = 0.03; // Steps of about 0.05 h^2 / viscosity are unstable beside a wall.
    constexpr double undoneShare = 0.99;  // of the artificial viscosity; the rest is a margin for other lattices
    SphConstants constants;
    constants.dimensions = scene.domain.dimensions();
    constants.support = scene.sph.support * scene.domain.spacing;
    constants.normalisation =
        (scene.domain.flat ? 7 : 10.5) / (std::numbers::pi * std::pow(constants.support, constants.dimensions));
    constants.slopeScale = constants.normalisation * 20 / (constants.support * constants.support);
    constants.flowSpeed = flowSpeed;
    constants.soundSpeed = scene.sph.soundSpeed.value_or(flowSpeed / machNumber);
    const double h = constants.support / 2;
    constants.viscosity = std::max(scene.fluid.viscosity,
                                   scene.sph.artificialViscosity * h * constants.soundSpeed / constants.frictionOf(1));
    // Surface tension does not conserve energy exactly, and would shake a drop apart without all of the viscosity.
    if (constants.viscosity > scene.fluid.viscosity && scene.fluid.surfaceTension == 0) {
        constants.farRelief = undoneShare * (1 - scene.fluid.viscosity / constants.viscosity) *
                              neutralRelief(scene.sph.support, constants.dimensions) /
                              (scene.domain.spacing * scene.domain.spacing);
    }
    // What wets a wall may lie beyond it, and surface tension asks the neighbours' neighbours.
    constants.reach = 1.001 * (constants.support + std::max(Kick::wettingReach * scene.domain.spacing,
                                                            scene.fluid.surfaceTension > 0 ? constants.support : 0));
    constants.acousticStep = scene.sph.cfl * h / constants.soundSpeed;
    constants.longestStep = constants.viscosity > 0
                                ? std::min(constants.acousticStep, viscousLimit * h * h / constants.viscosity)
                                : constants.acousticStep;
    return constants;
}

/// Inverts the equation of state, by Newton's method.
double compressionAt(double scaledPressure) {
    double compression = std::min(scaledPressure, std::cbrt(scaledPressure));
    for (int iteration = 0; iteration < 5; ++iteration) {
        compression -=
            (Formulas::scaledPressure(compression) - scaledPressure) / ((1 + compression) * (1 + 3 * compression));
    }
    return compression;
}

/// The integrals of wall_shade.glsl over one plane layer of liquid at a depth, for each metre of its thickness.
glm::dvec4 integrateLayer(const SphConstants& constants, double depth) {
    constexpr int rings = 256;
    const double width = std::sqrt(std::max(constants.support * constants.support - depth * depth, 0.0)) / rings;
    glm::dvec4 sum(0);
    for (int ring = 0; ring < rings; ++ring) {
        const double aside = (ring + 0.5) * width;
        const double area = constants.dimensions == 3 ? 2 * std::numbers::pi * aside * width : 2 * width;
        const double separation = std::hypot(aside, depth);
        const double value = constants.normalisation * Formulas::wendland(separation, 1 / constants.support);
        const double slope = constants.slopeScale * Formulas::wendlandSlope(separation, 1 / constants.support);
        const double sideways = aside * aside / (separation * separation * (constants.dimensions - 1));
        sum += area * glm::dvec4(value, slope * depth, slope * depth * depth - value, slope * depth * sideways);
    }
    return sum;
}

/// This rank's share of the seeds, wherever they are.
std::pair<SphConstants, std::vector<Seed>> seedAtRest(const Scene& scene, const Ranks& ranks) {
    const Parcels parcels(scene, ranks);
    std::vector<Seed> seeds = seedsOf(scene, parcels);
    const SphConstants constants = constantsFor(scene, ranks.max(flowSpeedOf(scene, seeds)));
    const std::vector<double> pressures = restingPressures(scene, parcels);
    for (std::size_t index = 0; index < pressures.size(); ++index) {
        Seed& seed = seeds[index];
        seed.motion.w = compressionAt(pressures[index] / (constants.soundSpeed * constants.soundSpeed));
        seed.place.w *= 1 + seed.motion.w;
    }
    return {constants, std::move(seeds)};
}

} // namespace

SphSetup setUpSph(const Scene& scene, const Ranks& ranks) {
    auto [constants, seeds] = seedAtRest(scene, ranks);
    // No rank but its neighbours may hold what a slab needs, even after the borders and the particles have moved.
    Slabs slabs(scene, ranks, constants.reach + constants.support / 2 + scene.domain.spacing);

    const std::vector<int> counts = ranks.gather(static_cast<int>(seeds.size()));
    const int firstId = std::ranges::fold_left(counts | std::views::take(ranks.index()), 0, std::plus());
    std::vector<int> ids(std::from_range, std::views::iota(firstId, firstId + counts[ranks.index()]));
    if (!ranks.isAlone()) {
        const std::vector<double> places(
            std::from_range, seeds | std::views::transform([&](const Seed& seed) { return seed.place[slabs.axis()]; }));
        slabs.cut(places);
        const Route route = slabs.route(places, constants.reach);
        seeds = route.carry(seeds);
        ids = route.carry(ids);
    }
    return {constants, slabs, std::move(seeds), std::move(ids), std::ranges::fold_left(counts, 0, std::plus())};
}

ShadeLattice shadeLatticeOf(const Domain& domain) {
    constexpr int endless = 1 << 30;
    ShadeLattice lattice;
    for (int axis = 0; axis < 3; ++axis) {
        if (domain.hasAxis(axis)) {
            const double extent = domain.bounds.size()[axis];
            const auto cells = static_cast<int>(std::lround(extent / domain.spacing));
            lattice.pitch[axis] = extent / cells;
            lattice.origin[axis] = 0.5 * (lattice.pitch[axis] - extent);
            lattice.first[axis] = domain.isWall(axis, false) ? 0 : -endless;
            lattice.last[axis] = domain.isWall(axis, true) ? cells - 1 : endless;
        }
    }
    return lattice;
}

// The liquid behind a wall is taken in layers a spacing apart, as the real liquid before it lies.
std::vector<glm::dvec4> tabulateWallProfile(const SphConstants& constants, double spacing) {
    std::vector<glm::dvec4> profile(Kick::profileIntervals + 1, glm::dvec4(0));
    for (int entry = 0; entry <= Kick::profileIntervals; ++entry) {
        const double gap = constants.support * entry / Kick::profileIntervals;
        for (int layer = 0; gap + (layer + 0.5) * spacing < constants.support; ++layer) {
            profile[entry] += spacing * integrateLayer(constants, gap + (layer + 0.5) * spacing);
        }
    }
    return profile;
}

} // namespace spindrift
