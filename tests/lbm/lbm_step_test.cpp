// A few steps of the lattice Boltzmann solver, on every back end.
#include "tests/reference/lbm_reference.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scenes.hpp"

#include <numbers>
#include <ranges>

namespace spindrift::test {
namespace {

double worstGap(Simulation& first, Simulation& second) {
    double gap = 0;
    for (const auto& [one, other] : std::views::zip(first.cells(), second.cells())) {
        gap = worse(gap, worse(distance(one.velocity, other.velocity), distance(one.meanVelocity, other.meanVelocity)));
    }
    return gap;
}

class LbmStep : public OnBackend {
protected:
    /// The worst gap from the reference, in m/s, of a flow of about 1 m/s that the subgrid model acts on. A pressure
    /// counts as the speed of its sound wave.
    double gapFromReference(int storage, double plateDepth) {
        constexpr double spacing = 0.1;
        const double plate = (3.5 - plateDepth) * spacing; // The reference's first layer is the fourth.
        Simulation simulation(
            sceneOf(lbmBox({1, 0.7, 0.9}, spacing) + periodicFaces("xyz") +
                        "[fluid]\ndensity = 1\nviscosity = 5e-4\n"
                        "velocity = ['sin(2*pi*z/0.9) + 0.3', 'cos(2*pi*x)', 'sin(2*pi*(x + y/0.7))']\n" +
                        (plateDepth < 0 ? "" : solid(box({-1, -1, plate}, {2, 2, plate}))),
                    {fmt::format("lbm.storage={}", storage)}),
            device());
        const double scale = simulation.plan().longestStep / spacing;
        const auto cells = [&] {
            std::vector<CellState> all = simulation.cells();
            std::ranges::rotate(all, all.begin() + 3L * 10 * 7);
            return all;
        };
        reference::PopulationBox populations;
        populations.size = {10, 7, 9};
        populations.viscosity = 5e-4 * scale / spacing;
        populations.smagorinsky = 0.17;
        populations.resolvedStrain = 0.1 * 0.05;
        populations.plateDepth = plateDepth;
        std::vector<reference::PopulationBox::Flow> flows;
        for (const CellState& cell : cells()) {
            const glm::dvec3 velocity = scale * cell.velocity;
            flows.push_back({3 * scale * scale * cell.pressure, {velocity.x, velocity.y, velocity.z}});
        }
        populations.start(flows);
        for (; simulation.steps() < 20; simulation.advanceSteps(1)) {
            populations.step();
        }
        double gap = 0;
        for (int index = 0; const CellState& cell : cells()) {
            const auto [density, u] = populations.flowIn(index++);
            gap = worse(gap, worse(distance(cell.velocity, glm::dvec3(u[0], u[1], u[2]) / scale),
                                   std::abs(3 * scale * cell.pressure - density / scale) / std::numbers::sqrt3));
        }
        return gap;
    }
};

TEST_P(LbmStep, AgreesWithNineteenPopulationsInDoublePrecision) {
    for (const double plateDepth : {-1.0, 76.0 / 254}) { // Links measure in such parts.
        EXPECT_LT(gapFromReference(32, plateDepth), isDouble() ? 1e-11 : 1e-5) << plateDepth;
        EXPECT_LT(gapFromReference(16, plateDepth), 5e-3) << plateDepth;
    }
}

TEST_P(LbmStep, AmongSolidsAgreesWithThePlainKernelOnTheCpuInDoublePrecision) {
    DeviceOptions options = optionsFor("cpu", Precision::Double);
    options.tuned = false;
    const std::unique_ptr<Device> cpu = openDevice(options).device;
    const std::string flat = lbmBox({4.1, 0, 1.03}, 0.03) +
                             "x_min = { velocity = [1, 0, 0] }\nx_max = 'open'\nz_min = 'slip'\n" +
                             solid("name = 'rod'\n" + sphere({0.5, 0, 0.4}, 0.2)) + gaugeOf("force", "solid = 'rod'\n");
    for (const std::string& text : {windyTunnel(), flat}) {
        Simulation exact(sceneOf(text), *cpu);
        exact.advanceSteps(17);
        for (const auto& [storage, tolerance] : {std::pair("lbm.storage=32", 2e-3), {"lbm.storage=16", 5e-3}}) {
            Simulation simulation(sceneOf(text, {storage}), device());
            simulation.advanceSteps(17);
            EXPECT_LT(worstGap(simulation, exact), tolerance) << storage;
            for (const auto& [found, expected] :
                 std::views::zip(simulation.gauges(simulation.time()), exact.gauges(exact.time()))) {
                EXPECT_NEAR(found, expected, tolerance * std::max(std::abs(expected), 1.0)) << storage;
            }
            for (const auto& [found, expected] : std::views::zip(simulation.particles(), exact.particles())) {
                EXPECT_LT(distance(found.position, expected.position), 1e-4);
            }
        }
    }
}

RUN_ON(LbmStep, allModes());

} // namespace
} // namespace spindrift::test
