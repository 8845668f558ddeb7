#include "tests/support/backends.hpp"
#include "tests/support/scenes.hpp"

#include <numbers>

namespace spindrift::test {
namespace {

std::string freeBody(const std::string& name, const std::string& shape, double density) {
    return solid(shape) + fmt::format("name = '{}'\ndensity = {}\n", name, density) +
           gaugeOf("position", fmt::format("solid = '{}'\n", name), name);
}

TEST(MassProperties, AreThoseOfABoxASphereAndARing) {
    const MassProperties brick = massPropertiesOf(makeBox({1, 1, 1}, {2, 3, 4}), false);
    EXPECT_NEAR(brick.inertia[0].x, 6.0 * (4 + 9) / 12, 1e-9);
    EXPECT_NEAR(brick.inertia[2].z, 6.0 * (1 + 4) / 12, 1e-9);
    EXPECT_NEAR(massPropertiesOf(makeSphere({}, 1), true).inertia[1].y, std::numbers::pi / 2, 1e-3);
    const MassProperties ring = sceneOf(busyTank(), {"solid.1.rotate=[0, 0, 0]"}).solids[1].mass;
    EXPECT_NEAR(distance(ring.center, {0.151, 0.061, 0.083}), 0, 1e-5);
    EXPECT_NEAR(ring.inertia[2].z / ring.volume / (0.035 * 0.035 + 0.75 * 0.015 * 0.015), 1, 0.005);
}

// Two plates of 10 mm stand 10 m apart.
TEST(MassProperties, CountUprightWallsHoweverThin) {
    Triangles plates;
    for (const double x : {0.0, 9.99}) {
        const auto first = static_cast<int>(plates.vertices.size());
        for (int corner = 0; corner < 8; ++corner) {
            plates.vertices.push_back(glm::dvec3(x, 0, 0) +
                                      glm::dvec3(0.01, 2, 1) * glm::dvec3(placeIn(glm::ivec3(2), corner)));
        }
        for (const glm::ivec4 quad :
             {glm::ivec4(0, 1, 3, 2), {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}}) {
            plates.faces.push_back(first + glm::ivec3(quad));
            plates.faces.push_back(first + glm::ivec3(quad.x, quad.z, quad.w));
        }
    }
    const MassProperties found = massPropertiesOf(makeMesh(plates, Inside::Auto), false);
    EXPECT_NEAR(found.volume / 0.04, 1, 0.02);
    EXPECT_NEAR(found.inertia[1].y / (0.04 * 25), 1, 0.02);
}

class Bodies : public LongOnBackend {};

TEST_P(Bodies, APistonRaisesTheLevelByWhatItDisplacesAndFeelsIt) {
    Simulation simulation(
        sceneOf(tank({0.4, 0, 0.4}, 0.01) + fill(box({0.1, 0, 0}, {0.4, 0, 0.1})) +
                solid(box({0.1, 0, 0}, {0.1, 0, 0.4})) +
                "name = 'piston'\nmotion = { translate = ['0.075 * (1 - cos(pi * min(t, 2) / 2))', 0, 0] }\n" +
                gauge("height", {0.325, 0, 0}) + gaugeOf("force", "solid = 'piston'\n") +
                gaugeOf("position", "solid = 'piston'\n")),
        device());
    simulation.advanceTo(2.5);
    const std::vector<double> readings = simulation.gauges(2.5);
    EXPECT_NEAR(readings[0], 0.2, 0.005);
    EXPECT_NEAR(readings[1] / (waterWeight * 0.2 * 0.2 / 2), -1, 0.04);
    EXPECT_NEAR(readings[4], 0.25, 1e-6);
    for (const ParticleState& particle : simulation.particles()) {
        ASSERT_GT(particle.position.x, 0.25);
    }
}

TEST_P(Bodies, ShareMomentumWithTheLiquidThatStrikesThem) {
    Simulation simulation(sceneOf(tank({2, 0, 2}, 0.01) + "[fluid]\ngravity = [0, 0, 0]\n" +
                                  fill(sphere({0.7, 0, 1}, 0.08)) + "velocity = [1, 0, 0]\n" +
                                  freeBody("block", box({0.8, 0, 0.95}, {0.9, 0, 1.1}), 2000)),
                          device());
    const auto liquidMomentum = [&] {
        double sum = 0;
        for (const ParticleState& particle : simulation.particles()) {
            sum += particle.mass * particle.velocity.x;
        }
        return sum;
    };
    const double before = liquidMomentum();
    simulation.advanceTo(0.3);
    const double time = simulation.time();
    const double blockMomentum = 2000 * 0.015 * (simulation.gauges(time)[0] - simulation.gauges(time - 2e-4)[0]) / 2e-4;
    EXPECT_GT(blockMomentum, 0.2 * before);
    EXPECT_NEAR((blockMomentum + liquidMomentum()) / before, 1, 0.01);
}

TEST_P(Bodies, FallFreelyAndComeToRestOnEachOtherAndOnAPlate) {
    Simulation simulation(sceneOf(tank({1, 0.4, 1}, 0.02) + fill(box({0.9, 0, 0}, {1, 0.1, 0.04})) +
                                  freeBody("low", box({0.1, 0.1, 0.1}, {0.3, 0.3, 0.2}), 800) +
                                  freeBody("high", box({0.13, 0.15, 0.5}, {0.25, 0.25, 0.6}), 3000) +
                                  freeBody("ball", sphere({0.5, 0.2, 0.9}, 0.05), 1000) +
                                  solid(box({0.4, 0, 0.2}, {0.6, 0.4, 0.2}))),
                          device());
    simulation.advanceTo(0.2);
    EXPECT_NEAR(simulation.gauges(0.2)[8], 0.9 - gravity * 0.2 * 0.2 / 2, 1e-3);
    simulation.advanceTo(0.8);
    EXPECT_THAT(simulation.gauges(0.8),
                testing::Pointwise(testing::DoubleNear(0.003),
                                   std::vector<double>{0.2, 0.2, 0.05, 0.19, 0.2, 0.15, 0.5, 0.2, 0.26}));
}

TEST_P(Bodies, SinkOrRiseByTheirDensityHoweverLight) {
    Simulation simulation(sceneOf(tank({0.6, 0, 0.6}, 0.01) + fill(box({0, 0, 0}, {0.6, 0, 0.2})) +
                                  freeBody("stone", sphere({0.15, 0, 0.12}, 0.04), 2500) +
                                  freeBody("foam", box({0.35, 0, 0.2}, {0.5, 0, 0.25}), 20)),
                          device());
    simulation.advanceTo(1.5);
    EXPECT_NEAR(simulation.gauges(1.5)[2], 0.04, 0.01);
    EXPECT_NEAR(simulation.gauges(1.5)[5], 0.225, 0.01);
    EXPECT_LT(simulation.statistics(1.5).maxSpeed, 0.3);
}

RUN_ON(Bodies, usualModes());

} // namespace
} // namespace spindrift::test
