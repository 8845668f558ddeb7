// Emitters, drains, periodic faces and beaches.
#include "tests/support/backends.hpp"
#include "tests/support/command.hpp"

#include <algorithm>
#include <numbers>

namespace spindrift::test {
namespace {

class Flows : public LongOnBackend {};

TEST_P(Flows, AnEmitterGivesItsSpeedTimesItsSectionAndADrainAccountsForAll) {
    Simulation simulation(sceneOf(tank({0.4, 0.2, 0.3}, 0.01) +
                                  emitter(sphere({0.1, 0.1, 0.2}, 0.025), {0.6, 0, -0.8}) +
                                  "start = 0.05\nstop = 0.55\n[[drain]]\n" + box({0, 0, 0}, {0.4, 0.2, 0})),
                          device());
    const double flow = std::numbers::pi * 0.025 * 0.025;
    simulation.advanceTo(0.05);
    EXPECT_EQ(simulation.statistics(0.05).particles, 0);
    simulation.advanceTo(0.15);
    EXPECT_NEAR(simulation.statistics(0.15).volume, 0.1 * flow, 0.011 * flow);
    simulation.advanceTo(0.4);
    const std::vector<ParticleState> particles = simulation.particles();
    EXPECT_EQ(std::ranges::adjacent_find(particles, {}, &ParticleState::id), particles.end());
    EXPECT_EQ(particles.back().id + 1, simulation.statistics(0.4).emitted);
    simulation.advanceTo(0.9);
    const Statistics last = simulation.statistics(0.9);
    EXPECT_NEAR(static_cast<double>(last.emitted) * 1e-6 / (0.5 * flow), 1, 0.01);
    EXPECT_EQ(last.removed, last.emitted);
    EXPECT_EQ(last.particles + last.refused, 0);
}

// The surface still sloshes, so the level is a mean along the tank and over a second.
TEST_P(Flows, AnInflowUnderWaterRaisesTheLevel) {
    std::string text = tank({0.4, 0, 0.4}, 0.01) + fill(box({0, 0, 0}, {0.4, 0, 0.15})) +
                       emitter(box({0.1, 0, 0.05}, {0.1, 0, 0.09}), {0.5, 0, 0}) + "stop = 1\n";
    for (const double x : {0.05, 0.15, 0.25, 0.35}) {
        text += gauge("height", {x, 0, 0});
    }
    Simulation simulation(sceneOf(text), device());
    std::vector<double> heights;
    for (int tenth = 16; tenth <= 25; ++tenth) {
        simulation.advanceTo(0.1 * tenth);
        heights.append_range(simulation.gauges(0.1 * tenth));
    }
    EXPECT_NEAR(std::ranges::fold_left(heights, 0.0, std::plus()) / static_cast<double>(heights.size()), 0.2, 0.005);
}

TEST_P(Flows, ARiverCrossesPeriodicFacesUndisturbed) {
    Simulation simulation(sceneOf(tank({0.2, 0, 0.3}, 0.01) + "x_min = 'periodic'\nx_max = 'periodic'\n" +
                                  fill(box({0, 0, 0}, {0.2, 0, 0.1})) + "velocity = [1, 0, 0]\n" +
                                  gauge("pressure", {0, 0, 0})),
                          device());
    simulation.advanceTo(0.5);
    EXPECT_NEAR(simulation.gauges(0.5)[0] / (waterWeight * 0.1), 1, 0.01);
    EXPECT_EQ(simulation.statistics(0.5).removed, 0);
    for (const ParticleState& particle : simulation.particles()) {
        ASSERT_LT(distance(particle.velocity, {1, 0, 0}), 0.01);
    }
}

TEST_P(Flows, ABeachTakesTheEnergyThatAWallReturns) {
    const auto energyLeft = [&](const std::string& face) {
        Simulation simulation(sceneOf(tank({2, 0, 0.4}, 0.02) + face + fill(box({0, 0, 0}, {2, 0, 0.2})) +
                                      fill(box({0, 0, 0.2}, {0.2, 0, 0.26}))),
                              device());
        double most = 0;
        for (int sample = 30; sample <= 40; ++sample) {
            simulation.advanceTo(0.1 * sample);
            most = worse(most, simulation.statistics(0.1 * sample).kineticEnergy);
        }
        return most;
    };
    EXPECT_LT(energyLeft("x_max = { beach = 1 }\n"), 0.2 * energyLeft(""));
}

TEST_P(Flows, ADroppedBlockGainsNoEnergy) {
    Simulation simulation(sceneOf(tank({0.4, 0.4, 0.7}, 0.0125) + fill(box({0.15, 0.15, 0.5}, {0.25, 0.25, 0.6}))),
                          device());
    while (simulation.time() < 0.7) {
        simulation.advanceSteps(20);
        double energy = 0;
        for (const ParticleState& particle : simulation.particles()) {
            energy += particle.mass * (gravity * particle.position.z + dot(particle.velocity, particle.velocity) / 2);
        }
        ASSERT_LT(energy, 1.05 * gravity * 0.55) << simulation.time();
    }
}

RUN_ON(Flows, usualModes());

TEST_F(Command, WarnsOnceAndCountsWhatAFullSceneRefuses) {
    writeFile(path("a.toml"), tank({0.4, 0, 0.4}, 0.01) + emitter(box({0.15, 0, 0.3}, {0.25, 0, 0.3}), {0, 0, -1}) +
                                  "[time]\nend = 0.505\nfps = 200\n");
    const Outcome outcome = spindrift({"run", "a.toml", "-o", "out", "--set", "domain.max_particles=105"});
    ASSERT_THAT(outcome, exitsWith(0, "ran out of room, with 105 particles"));
    EXPECT_EQ(outcome.err.find("Warning"), outcome.err.rfind("Warning"));
    const Columns statistics = readCsv(path("out/stats.csv"), {"time"});
    EXPECT_EQ(std::ranges::max(statistics.at("particles")), 105);
    EXPECT_EQ(statistics.at("refused").back(), 395);
}

TEST_F(Command, NamesWhatIsWrongWithABodyAnEmitterOrAFace) {
    const std::string ball = solid(sphere({0.3, 0, 0.1}, 0.05));
    const std::vector<std::pair<std::string, std::string>> cases{
        {ball + "density = 5\nmotion = { rotate = [0, 't', 0] }\n", "cannot also have"},
        {ball + "motion = { rotate = ['t', 0, 0] }\n", "can turn only about y"},
        {ball + "motion = { translate = ['sqrt(0.05 - t)', 0, 0] }\n", "not a number at t = 0.05"},
        {ball + "motion = { translate = ['t > 0.05 ? 0.2 : 0', 0, 0] }\n", "jumps by 0.2 m"},
        {ball + "scale = 2\n", "is for a mesh"},
        {ball + "name = 'ball'\n" + gaugeOf("force", "solid = 'bal'\n"), R"(did you mean "ball")"},
        {solid(box({0.3, 0, 0}, {0.3, 0, 0.1})) + "density = 5\n", "needs a shape with a volume"},
        {solid("mesh = 'cup'\n"), "needs three dimensions"},
        {emitter(box({0.3, 0, 0.1}, {0.4, 0, 0.1}), {1, 0, 0}), "nothing would flow"},
        {emitter(box({0.3, 0, 0}, {0.4, 0, 0}), {0, 0, -1}), "has no way out"}};
    for (const auto& [addition, message] : cases) {
        writeFile(path("a.toml"), readText(path("small.toml")) + addition);
        EXPECT_THAT(spindrift({"check", "a.toml"}), exitsWith(2, message));
    }
    EXPECT_THAT(spindrift({"check", "small.toml", "--set", "domain.faces.x_min='periodic'"}),
                exitsWith(2, R"("x_max" must be too)"));
    EXPECT_THAT(spindrift({"check", "small.toml", "--set", "domain.max_particles=9"}),
                exitsWith(2, "the fills hold 200"));
}

} // namespace
} // namespace spindrift::test
