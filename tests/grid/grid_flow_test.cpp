// Flows with known answers, under the grid solver.
#include "spindrift/errors.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scenes.hpp"

#include <numbers>

namespace spindrift::test {
namespace {

using std::numbers::pi;
using testing::HasSubstr;
using testing::ThrowsMessage;

class GridFlow : public LongOnBackend {};

// The step shrinks with the spacing, so this is of time too.
TEST_P(GridFlow, OfADriftingVortexConvergesAtSecondOrder) {
    const auto errorWith = [&](int side) {
        Simulation simulation(sceneOf(gridBox({2 * pi, 0, 2 * pi}, 2 * pi / side) + periodicFaces("xz") +
                                      "[fluid]\nviscosity = 0.005\n"
                                      "velocity = ['1 + sin(x) * cos(z)', 0, '0.5 - cos(x) * sin(z)']\n"),
                              device());
        simulation.advanceTo(2);
        const double time = simulation.time();
        double error = 0;
        for (const CellState& cell : simulation.cells()) {
            const double swirl = std::sin(cell.center.x - time) * std::cos(cell.center.z - time / 2);
            error = worse(error, std::abs(cell.velocity.x - 1 - swirl * std::exp(-0.01 * time)));
        }
        return error;
    };
    EXPECT_NEAR(std::log2(errorWith(32) / errorWith(64)), 2, 0.2);
}

TEST_P(GridFlow, BetweenPlatesOffTheGridIsAParabolaWhoseWeightTheyBearHereAndOnALattice) {
    constexpr double gap = 0.613;
    for (const std::string& domain : {gridBox({0.5, 0, 1}, 0.04), lbmBox({0.5, 0, 1}, 0.025)}) {
        SCOPED_TRACE(domain);
        Simulation simulation(sceneOf(domain + periodicFaces("x") +
                                      "[fluid]\ndensity = 2\nviscosity = 0.1\ngravity = [1, 0, 0]\n" +
                                      solid("name = 'thick'\n" + box({-1, 0, -1}, {2, 0, 0.21})) +
                                      solid(box({-1, 0, 0.21 + gap}, {2, 0, 0.21 + gap})) +
                                      gauge("velocity", {0.2, 0, 0.5}) + gaugeOf("force", "solid = 'thick'\n")),
                              device());
        simulation.advanceTo(3);
        const std::vector<double> readings = simulation.gauges(3);
        EXPECT_NEAR(readings[0] / (0.29 * (gap - 0.29) / 0.2), 1, 0.01);
        EXPECT_NEAR(readings[3] / (2 * 0.5 * gap / 2), 1, 0.02);
    }
}

TEST_P(GridFlow, GivesAnAcceleratingCylinderItsAddedMass) {
    Simulation simulation(sceneOf(gridBox({3, 0, 3}, 0.02) + "[fluid]\ndensity = 1\nviscosity = 0\n" +
                                  solid("name = 'rod'\nsurface = 'slip'\n" + sphere({1.5, 0, 1.5}, 0.2)) +
                                  "motion = { translate = ['t^2 / 2', 0, 0] }\n" + gaugeOf("force", "solid = 'rod'\n")),
                          device());
    double impulse = 0;
    while (simulation.time() < 0.3) {
        const double start = simulation.time();
        simulation.advanceSteps(1);
        impulse += simulation.gauges(simulation.time())[0] * (simulation.time() - start);
    }
    EXPECT_NEAR(-impulse / simulation.time() / (pi * 0.2 * 0.2), 1.03, 0.06) << "The walls add 3 %.";
}

TEST_P(GridFlow, HoldsBackATurningCylinderWithCouettesMoment) {
    Simulation simulation(sceneOf(gridBox({1, 0, 1}, 0.02) + "[fluid]\ndensity = 1\nviscosity = 0.05\n" +
                                  solid("name = 'rod'\n" + sphere({0.5, 0, 0.5}, 0.15)) +
                                  "motion = { rotate = [0, '180 / pi * t', 0] }\n" +
                                  gaugeOf("moment", "solid = 'rod'\n")),
                          device());
    simulation.advanceTo(1.5);
    // A square acts like a circle of between 0.5 and 0.56 of its side, which has its area.
    const double moment = 4 * pi * 0.05 * 0.15 * 0.15 / (1 - std::pow(0.15 / 0.53, 2));
    EXPECT_NEAR(-simulation.gauges(1.5)[1] / moment, 1, 0.04);
}

TEST_P(GridFlow, LiftsHotSmokeAndKeepsItWithinItsBoundsAndItsAmount) {
    Simulation simulation(sceneOf(gridBox({1, 0, 1}, 0.0125) + "[fluid]\ngravity = [0, 0, -9.81]\n" +
                                  fill(sphere({0.5, 0, 0.5}, 0.08)) + "temperature = 100\n"),
                          device());
    const double amount = simulation.statistics(0).volume;
    simulation.advanceTo(0.15);
    double rise = 0;
    for (const CellState& cell : simulation.cells()) {
        rise += cell.smoke * (cell.center.z - 0.5) * 0.0125 * 0.0125 / amount;
    }
    // It must move as much air again. Its blurred edge is a little less buoyant.
    EXPECT_NEAR(rise / (gravity * 100 / 293 * std::pow(simulation.time(), 2) / 4), 0.92, 0.08);
    simulation.advanceTo(2);
    for (const CellState& cell : simulation.cells()) {
        ASSERT_THAT(cell.smoke, testing::AllOf(testing::Ge(-1e-6), testing::Le(1 + 1e-6)));
    }
    EXPECT_NEAR(simulation.statistics(2).volume / amount, 1, 1e-3);
}

TEST_P(GridFlow, StaysSteadyInSmallClosedRooms) {
    Simulation simulation(sceneOf(gridBox({2, 0, 1}, 0.125) +
                                  "z_max = { velocity = [1, 0, 0] }\n[fluid]\nviscosity = 0.1\n" +
                                  solid(box({1, 0, -1}, {1, 0, 2})) + gauge("velocity", {0.5, 0, 0.5}) +
                                  gauge("velocity", {1.5, 0, 0.5})),
                          device());
    simulation.advanceTo(20);
    EXPECT_NEAR(simulation.gauges(20)[0], -0.2, 0.03) << "as in Stokes flow";
    EXPECT_NEAR(simulation.gauges(20)[3], -0.2, 0.03);
}

TEST_P(GridFlow, DoesNotReachThroughAPlateOrAThinMesh) {
    for (const std::string& wall :
         {solid(box({0.4, -1, -1}, {0.4, 2, 2})), solid(box({0.425, -1, -1}, {0.425, 2, 2})),
          solid("mesh = 'ball'\ninside = 'fluid'\nscale = 0.4\ntranslate = [0.7, 0.25, 0.25]\n")}) {
        Simulation simulation(sceneOf(gridBox({1, 0.5, 0.5}, 0.05) + wall +
                                      emitter(sphere({0.15, 0.25, 0.25}, 0.1), {1, 0, 0}) +
                                      gauge("smoke", {0.6, 0.25, 0.25}) + gauge("velocity", {0.6, 0.25, 0.25}) +
                                      gauge("smoke", {0.35, 0.25, 0.25})),
                              device());
        simulation.advanceTo(1);
        using testing::DoubleNear;
        EXPECT_THAT(simulation.gauges(1), testing::ElementsAre(0, DoubleNear(0, 1e-3), DoubleNear(0, 1e-3),
                                                               DoubleNear(0, 1e-3), testing::Gt(0.5)))
            << wall;
    }
}

TEST_P(GridFlow, FollowsAnInflowThatChangesAndNeedsThePressureToDriveIt) {
    Simulation simulation(
        sceneOf(gridBox({2, 0, 0.5}, 0.05) +
                "x_min = { velocity = ['3 * t', 0, 0] }\nx_max = 'open'\nz_min = 'slip'\nz_max = 'slip'\n"
                "[time]\nend = 1\n" +
                gauge("velocity", {1.5, 0, 0.2}) + gauge("pressure", {0.5, 0, 0.2})),
        device());
    simulation.advanceTo(0.5);
    EXPECT_NEAR(simulation.gauges(0.5)[0], 1.5, 1e-3);
    EXPECT_NEAR(simulation.gauges(0.5)[3] / (1.2 * 3 * 1.5), 1, 0.02);
}

TEST_P(GridFlow, FollowsAFingerAndKeepsItsInkWithinBounds) {
    Simulation simulation(sceneOf(gridBox({1, 0, 1}, 0.02) + "[fluid]\nviscosity = 1e-4\n" +
                                  fill(box({0, 0, 0}, {0.3, 0, 1})) + gauge("velocity", {0.3, 0, 0.7}) +
                                  gauge("smoke", {0.4, 0, 0.7})),
                          device());
    simulation.stir(Stirring{{0.3, 0, 0.7}, {0.4, 0, 0}});
    simulation.advanceTo(1);
    const std::vector<double> readings = simulation.gauges(1);
    EXPECT_NEAR(readings[0], 0.4, 0.08);
    EXPECT_GT(readings[3], 0.9);
    EXPECT_THAT(simulation.cells(), testing::Each(testing::Field(&CellState::smoke, testing::DoubleNear(0.5, 0.501))));
}

RUN_ON(GridFlow, usualModes());

TEST(GridScene, IsRefusedWithTheCause) {
    const std::unique_ptr<Device> cpu = openCpu();
    const std::string square = gridBox({1, 0, 1}, 0.05);
    const std::vector<std::pair<std::string, std::string>> faults{
        {square + "x_min = { velocity = [1, 0, 0] }\n", R"(make a face "open")"},
        {square + "x_min = { velocity = ['sqrt(z - 2)', 0, 0] }\n", "the face's velocity is"},
        {square + "[fluid]\nvelocity = ['sqrt(z - 2)', 0, 0]\n", "the velocity at the start is"},
        {square + "[fluid]\nsurface_tension = 0.07\n", "needs a surface"},
        {square + gauge("height", {0.5, 0, 0}), "needs a surface"},
        {square + solid(sphere({0.5, 0, 0.5}, 0.1)) + "density = 500\n", "free body"},
        {square + "[look]\nstyle = 'volume'\n", "slice"},
        {gridBox({1, 1, 1}, 1e-5), "would fit"},
        {tank({1, 0, 1}, 0.05) + fill(box({0, 0, 0}, {1, 0, 1})) + "temperature = 5\n", "for the grid solver"}};
    for (const auto& [text, cause] : faults) {
        EXPECT_THAT([&] { return Simulation(sceneOf(text), *cpu).steps(); },
                    ThrowsMessage<InputError>(HasSubstr(cause)));
    }
}

TEST(GridScene, StopsWhenItCannotGoOn) {
    const std::unique_ptr<Device> cpu = openCpu();
    const std::string wind = gridBox({1, 0, 1}, 0.05) + "x_min = { velocity = ['z', 0, 0] }\nx_max = 'open'\n";
    EXPECT_THAT([&] { Simulation(sceneOf(wind + solid(box({0.5, 0, -1}, {0.6, 0, 2}))), *cpu).advanceSteps(5); },
                ThrowsMessage<BlowUp>(HasSubstr("solids close off")));
    EXPECT_THAT([&] { Simulation(sceneOf(wind + "[grid]\ncfl = 20\n"), *cpu).advanceSteps(500); },
                ThrowsMessage<BlowUp>(HasSubstr("blew up at step")));
}

TEST(GridScene, TakesTheMemoryThatItPlans) {
    const std::unique_ptr<Device> cpu = openCpu();
    const Simulation simulation(sceneOf(windyRoom(), {"domain.spacing=0.02"}), *cpu);
    EXPECT_NEAR(static_cast<double>(simulation.plan().deviceBytes) / static_cast<double>(cpu->peakBytes()), 1, 0.1);
}

} // namespace
} // namespace spindrift::test
