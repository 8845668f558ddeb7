// Flows with known answers, under the lattice Boltzmann solver.
#include "spindrift/errors.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scenes.hpp"

#include <numbers>

namespace spindrift::test {
namespace {

using std::numbers::pi;
using testing::DoubleNear;

class LbmFlow : public LongOnBackend {};

TEST_P(LbmFlow, MeetsFacesWhereTheyAreGivenThoughCellsDoNotFillTheDomain) {
    Simulation simulation(sceneOf(lbmBox({0.4, 0, 1.09}, 0.1) + periodicFaces("x") +
                                  "z_max = { velocity = [1.09, 0, 0] }\n[fluid]\nviscosity = 0.1\n"),
                          device());
    simulation.advanceTo(15);
    for (const CellState& cell : simulation.cells()) {
        ASSERT_NEAR(cell.velocity.x, cell.center.z, 3e-3);
    }
}

TEST_P(LbmFlow, AroundATurningCylinderIsCouettesAtSecondOrder) {
    const auto errorWith = [&](double spacing) {
        // The outer wall is a thin mesh, and both are longer than the box.
        Simulation simulation(
            sceneOf(lbmBox({1, 2 * spacing, 1}, spacing) + "y_min = 'slip'\ny_max = 'slip'\n" +
                    "[fluid]\ndensity = 1\nviscosity = 0.05\n[lbm]\nstorage = 32\n" +
                    solid("name = 'rod'\n" + cylinder({0.5, -1, 0.5}, {0.5, 1, 0.5}, 0.15)) +
                    "motion = { rotate = [0, '180 / pi * t', 0] }\n" +
                    solid("mesh = 'ball'\ninside = 'fluid'\nscale = [0.8, 20, 0.8]\ntranslate = [0.5, 0, 0.5]\n") +
                    gaugeOf("moment", "solid = 'rod'\n")),
            device());
        simulation.advanceTo(1);
        const double moment = 2 * spacing * 4 * pi * 0.05 * 0.15 * 0.15 / (1 - std::pow(0.15 / 0.4, 2));
        EXPECT_NEAR(-simulation.gauges(1)[1] / moment, 1, 0.01);
        double squares = 0;
        for (const CellState& cell : simulation.cells()) {
            if (const double r = std::hypot(cell.center.x - 0.5, cell.center.z - 0.5); r > 0.15 && r < 0.4) {
                const double speed = 0.15 * 0.15 * (0.4 * 0.4 / r - r) / (0.4 * 0.4 - 0.15 * 0.15);
                squares += std::pow((length(cell.velocity) - speed) * spacing, 2);
            }
        }
        return std::sqrt(squares);
    };
    EXPECT_NEAR(std::log2(errorWith(0.04) / errorWith(0.01)) / 2, 2, 0.3);
}

TEST_P(LbmFlow, DragsATowedRodAsItDoesAFixedOneInAStream) {
    const auto dragIn = [&](const std::string& stream, const std::string& rod) {
        Simulation simulation(sceneOf(lbmBox({4, 0, 1}, 0.02) + stream +
                                      "x_max = 'open'\nz_min = 'slip'\nz_max = 'slip'\n" +
                                      "[time]\nend = 2\n[fluid]\nviscosity = 0.01\n" + solid("name = 'rod'\n" + rod) +
                                      gaugeOf("force", "solid = 'rod'\n")),
                              device());
        double sum = 0;
        for (simulation.advanceTo(1.5); simulation.time() < 2; simulation.advanceSteps(3)) {
            sum += simulation.gauges(simulation.time())[0];
        }
        return sum;
    };
    EXPECT_NEAR(dragIn("", sphere({3, 0, 0.5}, 0.1) + "motion = { translate = ['-t', 0, 0] }\n") /
                    dragIn("x_min = { velocity = [1, 0, 0] }\n", sphere({1.25, 0, 0.5}, 0.1)),
                1, 0.03);
}

TEST_P(LbmFlow, DoesNotReachThroughAPlateOrAThinMesh) {
    for (const std::string& wall :
         {solid(box({0.4, 0, 0}, {0.4, 0.5, 0.5})), solid(box({0.425, 0, 0}, {0.425, 0.5, 0.5})),
          solid("mesh = 'ball'\ninside = 'fluid'\nscale = 0.4\ntranslate = [0.7, 0.25, 0.25]\n")}) {
        Simulation simulation(
            sceneOf(lbmBox({1, 0.5, 0.5}, 0.05) +
                    "x_min = { velocity = [0, 0, 1] }\n[fluid]\nviscosity = 0.02\n[lbm]\nstorage = 32\n" + wall +
                    gauge("velocity", {0.55, 0.2, 0.2}) + gauge("velocity", {0.3, 0.25, 0.25})),
            device());
        simulation.advanceTo(2);
        const std::vector<double> readings = simulation.gauges(2);
        EXPECT_LT(std::hypot(readings[0], readings[1], readings[2]), 1e-4) << wall;
        EXPECT_LT(readings[5], -0.02);
    }
}

TEST_P(LbmFlow, LetsSoundOutThroughAnOpenFace) {
    // The inflow doubles within a tenth of the 0.17 s that sound takes to cross.
    Simulation simulation(
        sceneOf(lbmBox({4, 0, 0.2}, 0.02) +
                "x_min = { velocity = ['1.5 + tanh(200 * (t - 0.05)) / 2', 0, 0] }\nx_max = 'open'\n" +
                periodicFaces("z") + "[fluid]\ndensity = 1\n" + gauge("pressure", {1, 0, 0.1}) +
                gauge("velocity", {3, 0, 0.1})),
        device());
    simulation.advanceTo(0.15);
    const double wave = simulation.gauges(0.15)[0];
    EXPECT_GT(wave, 10);
    for (simulation.advanceTo(2); simulation.time() < 3; simulation.advanceSteps(20)) {
        ASSERT_THAT(simulation.gauges(simulation.time()),
                    testing::ElementsAre(DoubleNear(0, 0.01 * wave), DoubleNear(2, 0.01), testing::_, testing::_));
    }
}

TEST_P(LbmFlow, ShortensItsStepAndWidensItsRangeAsItSpeedsUp) {
    Simulation simulation(sceneOf(lbmBox({1, 0, 1}, 0.05) + periodicFaces("xz") + "[fluid]\ngravity = [1, 0, 0]\n"),
                          device());
    simulation.advanceTo(15);
    EXPECT_NEAR(simulation.statistics(15).maxSpeed, 15, 0.05);
    EXPECT_GT(simulation.steps(), 2 * 15 / simulation.plan().longestStep);
}

TEST_P(LbmFlow, AveragesAWallThatSwingsToNothingAndCarriesTracers) {
    Simulation simulation(sceneOf(lbmBox({1, 0, 1}, 0.025) + periodicFaces("x") +
                                  "z_min = { velocity = ['0.3 + sin(2 * pi * t)', 0, 0] }\nz_max = 'slip'\n"
                                  "[time]\nend = 6.1\n[fluid]\nviscosity = 0.01\nvelocity = [0.3, 0, 0]\n"
                                  "[lbm]\naverage_from = 3\ntracers = 50\n" +
                                  fill(box({0, 0, 0.8}, {0.1, 0, 1})) + gauge("velocity", {0.5, 0, 0.0625}) +
                                  gauge("velocity", {0.4, 0, 0.0625}) + "averaged = true\n"),
                          device());
    const std::vector<ParticleState> start = simulation.particles();
    simulation.advanceTo(6);
    const double depth = 0.0625 * std::sqrt(pi / 0.01); // Stokes's second problem
    EXPECT_NEAR(simulation.gauges(6)[0], 0.3 - std::exp(-depth) * std::sin(depth), 0.01);
    EXPECT_NEAR(simulation.gauges(6)[3], 0.3, 0.005);
    ASSERT_EQ(start.size(), 50);
    for (const ParticleState& tracer : simulation.particles()) {
        EXPECT_LT(distance(tracer.position, start[tracer.id].position + glm::dvec3(6 * 0.3 - 1, 0, 0)), 0.02);
    }
}

// It stores more than 2^32 values, in more than 2^32 bytes a buffer.
TEST_P(LbmFlow, IsRightToTheLastCellOfAHugeLattice) {
    if (device().info().backend != "cuda" || device().freeBytes() < 66'000'000'000) {
        GTEST_SKIP() << "it needs a CUDA card with 66 GB";
    }
    const std::vector<glm::dvec3> points{{0.5, 0.5, 0.5}, {570.5, 3.5, 811.5}, {1.5, 9.5, 812.5}, glm::dvec3(1149.5)};
    std::string text = lbmBox(glm::dvec3(1150), 1) + periodicFaces("xyz") +
                       "[time]\nend = 10\n[fluid]\nviscosity = 1\n"
                       "velocity = ['0.2 * sin(pi * (y + z) / 25)', 0, 1]\n";
    for (const glm::dvec3 point : points) {
        text += gauge("velocity", point);
    }
    Simulation simulation(sceneOf(text), device());
    simulation.advanceTo(10);
    const std::vector<double> readings = simulation.gauges(10);
    const double amplitude = 0.2 * std::exp(-2 * std::pow(pi / 25, 2) * 10);
    for (std::size_t index = 0; index < points.size(); ++index) {
        EXPECT_NEAR(readings[3 * index], amplitude * std::sin(pi * (points[index].y + points[index].z - 10) / 25),
                    2e-3);
    }
    EXPECT_NEAR(simulation.statistics(10).kineticEnergy / (0.6 * std::pow(1150, 3)), 1 + amplitude * amplitude / 2,
                1e-4);
}

RUN_ON(LbmFlow, usualModes());

} // namespace
} // namespace spindrift::test
