#include "tests/support/backends.hpp"
#include "tests/support/command.hpp"

namespace spindrift::test {
namespace {

std::string volumeGauge(const std::string& name, const std::string& shape) {
    return fmt::format("[[gauge]]\nname = \"{}\"\nkind = \"volume\"\n{}", name, shape);
}

class Gauging : public OnBackend {};

TEST_P(Gauging, ReadsAShearedFlowsVelocityAndNothingInTheAirOrThroughAPlate) {
    Simulation simulation(sceneOf(tank({0.5, 0.2, 0.4}, 0.02) + fill(box({0, 0, 0}, {0.3, 0.2, 0.2})) +
                                  "velocity = [\"2 * z\", -0.3, \"x\"]\n" + fill(box({0.3, 0, 0}, {0.5, 0.2, 0.2})) +
                                  solid(box({0.3, 0, 0}, {0.3, 0.2, 0.4})) + gauge("velocity", {0.14, 0.1, 0.1}) +
                                  gauge("velocity", {0.14, 0.1, 0.35}) + gauge("velocity", {0.301, 0.1, 0.1})),
                          device());
    EXPECT_THAT(simulation.gauges(0),
                testing::Pointwise(testing::DoubleNear(1e-4), std::vector<double>{0.2, -0.3, 0.14, 0, 0, 0, 0, 0, 0}));
}

TEST_P(Gauging, FollowsADropsVolumeFromOneRegionIntoAnother) {
    Simulation simulation(sceneOf(tank({1, 0, 1}, 0.02) + fill(box({0.3, 0, 0.4}, {0.5, 0, 0.6})) +
                                  "velocity = [2, 0, 0]\n" + volumeGauge("left", box({0, 0, 0}, {0.5, 0, 1})) +
                                  volumeGauge("right", sphere({0.7, 0, 0.5}, 0.7)) + "[fluid]\ngravity = [0, 0, 0]\n"),
                          device());
    for (const double time : {0.0, 0.02, 0.07}) {
        simulation.advanceTo(time);
        EXPECT_NEAR(simulation.gauges(time)[0], 0.2 * (0.2 - 2 * time), 1e-6);
        EXPECT_NEAR(simulation.gauges(time)[1], 0.04, 1e-6);
    }
}

RUN_ON(Gauging, allModes());

TEST_F(Command, WritesAColumnForEachComponentOfAVelocity) {
    const std::string velocity =
        readText(path("small.toml")) + "[[gauge]]\nname = 'u'\nkind = 'velocity'\nat = [0.08, 0, 0.03]\n";
    writeFile(path("a.toml"), velocity);
    ASSERT_THAT(spindrift({"run", "a.toml", "-o", "out"}), exitsWith(0));
    const std::string text = readText(path("out/gauges.csv"));
    EXPECT_THAT(text, testing::HasSubstr(",u.x,u.y,u.z\n"));

    writeFile(path("a.toml"), velocity + volumeGauge("u.z", sphere({0, 0, 0}, 1)));
    EXPECT_THAT(spindrift({"check", "a.toml"}), exitsWith(2, R"("u.z", which is already in use)"));
}

} // namespace
} // namespace spindrift::test
