// A few steps of the grid solver, on every back end.
#include "tests/reference/grid_reference.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scenes.hpp"

#include <ranges>

namespace spindrift::test {
namespace {

class GridStep : public OnBackend {};

TEST_P(GridStep, AgreesWithTheReference) {
    constexpr double spacing = 0.1;
    // No component changes along its own axis, so the cells give the faces' velocities.
    Simulation simulation(sceneOf(gridBox({1, 0.7, 0.9}, spacing) + periodicFaces("xyz") +
                                  "[fluid]\ndensity = 1\nviscosity = 0.01\n"
                                  "velocity = ['sin(2*pi*z/0.9) + 0.3', 'cos(2*pi*x)', 'sin(2*pi*(x + y/0.7))']\n"
                                  "[grid]\ntolerance = 1e-9\n" +
                                  fill(sphere({0.4, 0.3, 0.5}, 0.25))),
                          device());
    reference::PeriodicFlow flow{{{10, 7, 9}}, spacing, 0.01};
    for (const CellState& cell : simulation.cells()) {
        for (int axis = 0; axis < 3; ++axis) {
            flow.velocity.at(axis).push_back(cell.velocity[axis]);
        }
        flow.pressure.push_back(cell.pressure);
        flow.smoke.push_back(cell.smoke);
    }
    while (simulation.steps() < 8) {
        const double start = simulation.time();
        simulation.advanceSteps(1);
        flow.step(simulation.time() - start);
    }
    const double tolerance = isDouble() ? 1e-9 : 1e-5;
    for (int index = 0; const CellState& cell : simulation.cells()) {
        for (int axis = 0; axis < 3; ++axis) {
            const reference::Numbers& faces = flow.velocity.at(axis);
            ASSERT_NEAR(cell.velocity[axis], (faces[index] + faces[flow.torus.moved(index, axis, 1)]) / 2, tolerance);
        }
        ASSERT_NEAR(cell.pressure, flow.pressure[index], tolerance);
        ASSERT_NEAR(cell.smoke, flow.smoke[index++], tolerance);
    }
}

TEST_P(GridStep, AmongSolidsAgreesWithTheCpuInDoublePrecision) {
    if (isDouble()) {
        GTEST_SKIP() << "it is the reference";
    }
    const std::unique_ptr<Device> cpu = openDevice(optionsFor("cpu", Precision::Double)).device;
    Simulation exact(sceneOf(windyRoom(), {"grid.tolerance=1e-5"}), *cpu);
    Simulation simulation(exact.scene(), device());
    exact.advanceSteps(10);
    simulation.advanceSteps(10);
    glm::dvec2 error(0);
    for (const auto& [found, expected] : std::views::zip(simulation.cells(), exact.cells())) {
        error = worse(error, {distance(found.velocity, expected.velocity), std::abs(found.smoke - expected.smoke)});
    }
    EXPECT_LT(error.x, 1e-3) << "m/s";
    EXPECT_LT(error.y, 1e-3);
    EXPECT_GT(exact.statistics(exact.time()).volume, 0);
    EXPECT_THAT(simulation.gauges(simulation.time()),
                testing::Pointwise(testing::DoubleNear(1e-3), exact.gauges(exact.time())));
}

RUN_ON(GridStep, allModes());

} // namespace
} // namespace spindrift::test
