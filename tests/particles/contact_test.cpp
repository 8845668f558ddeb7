#include "sim/solvers/particles/constants.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/particles.hpp"

#include <numbers>

namespace spindrift::test {
namespace {

class Spheres : public OnBackend {};

TEST_P(Spheres, AgreeWithTheReferenceStepByStep) {
    Simulation simulation(sceneOf(particleSolver + tank({0.12, 0.1, 0.2}, 0.02) +
                                  "[particles]\nradius = 0.0098\nrestitution = 0.5\nfriction = 0.4\n" +
                                  swirling(box({0, 0, 0}, {0.12, 0.1, 0.1}))),
                          device());
    const double dt = simulation.plan().longestStep;
    const ParticleConstants chosen = constantsFor(simulation.scene(), seedParticles<double>(simulation.scene()));
    reference::SphereStepper stepper({0.0098,
                                      chosen.spring,
                                      chosen.dashpot,
                                      0.4,
                                      {0, 0, -gravity},
                                      {{1, 0, 0, 0}, {-1, 0, 0, 0.12}, {0, 1, 0, 0}, {0, -1, 0, 0.1}, {0, 0, 1, 0}}},
                                     150);
    double error = 0;
    double change = 0;
    while (simulation.steps() < 150) {
        const std::vector<reference::Mass> before = massesOf(simulation);
        const std::vector<reference::Mass> expected = stepper.step(before, dt);
        simulation.advanceSteps(1);
        const std::vector<reference::Mass> after = massesOf(simulation);
        for (std::size_t index = 0; index < expected.size(); ++index) {
            error = worse(error, distance(after.at(index).velocity, expected[index].velocity));
            change = std::max(change, distance(before[index].velocity, expected[index].velocity));
            ASSERT_LT(distance(after[index].position, expected[index].position), 1e-7);
        }
    }
    std::cout << "error over the largest change: " << error / change << '\n';
    EXPECT_LT(error / change, isDouble() ? 1e-10 : 1e-4);
    EXPECT_GT(change, 20 * gravity * dt);
}

TEST_P(Spheres, PartWithTheirRestitutionAndKeepTheirMomentum) {
    for (const auto& [restitution, start] : {std::pair(0.1, -0.151),
                                             {0.2, -0.151},
                                             {0.2, -0.153},
                                             {0.6, -0.151},
                                             {0.6, -0.152},
                                             {0.6, -0.153},
                                             {0.9, -0.15},
                                             {1.0, -0.151}}) {
        Simulation simulation(sceneOf(space(0.3, fmt::format("radius = 0.1\nrestitution = {}", restitution)) +
                                      body({start, 0, 0}, {1, 0, 0}) + body({0.1, 0, 0})),
                              device());
        simulation.advanceTo(0.3);
        const std::vector<ParticleState> two = simulation.particles();
        std::cout << "restitution " << restitution << ": " << two[1].velocity.x - two[0].velocity.x << '\n';
        EXPECT_NEAR(two[1].velocity.x - two[0].velocity.x, restitution, 0.005);
        EXPECT_NEAR(two[1].velocity.x + two[0].velocity.x, 1, 1e-6);
    }
}

TEST_P(Spheres, SlideAndThenRollAtFiveSeventhsOfTheirSpeed) {
    const std::string text = particleSolver + tank({2, 0.2, 0.2}, 0.1) +
                             "[particles]\nradius = 0.05\nfriction = 0.25\n" + body({0.1, 0.1, 0.05}, {1, 0, 0});
    Simulation simulation(sceneOf(text), device());
    simulation.advanceTo(0.08);
    EXPECT_NEAR(simulation.particles()[0].velocity.x, 1 - 0.25 * gravity * simulation.time(), 2e-3);
    simulation.advanceTo(0.3);
    EXPECT_NEAR(simulation.particles()[0].velocity.x, 5.0 / 7, 1e-5);

    Simulation onIce(sceneOf(text, {"domain.faces.z_min='slip'"}), device());
    onIce.advanceTo(0.1);
    EXPECT_EQ(onIce.particles()[0].velocity.x, 1);
}

TEST_P(Spheres, AreRemovedAndCountedAtAnOpenFloor) {
    Simulation simulation(
        sceneOf(particleSolver + tank({0.4, 0.2, 0.3}, 0.1) + fill(box({0, 0, 0.1}, {0.4, 0.2, 0.2})) +
                    solid(box({0.2, 0, 0.05}, {0.4, 0.2, 0.05})) + solid(box({0.2, 0, 0.05}, {0.2, 0.2, 0.3})),
                {"domain.faces.z_min='open'"}),
        device());
    simulation.advanceTo(0.3);
    const Statistics now = simulation.statistics(0.3);
    EXPECT_EQ(now.removed, 4);
    EXPECT_EQ(now.particles, 4);
    EXPECT_NEAR(now.volume, 4 * 4 * std::numbers::pi / 3 * std::pow(0.045, 3), 1e-8);
}

RUN_ON(Spheres, allModes());

class Heap : public LongOnBackend {};

TEST_P(Heap, ComesToRestWithoutGainingEnergyOrSinkingIntoItself) {
    Simulation simulation(sceneOf(particleSolver + tank({0.2, 0.2, 0.6}, 0.025) +
                                  fill(box({0, 0, 0.2}, {0.2, 0.2, 0.5})) + fill(sphere({0.1, 0.1, 0.2}, 0.09)) +
                                  solid(sphere({0.1, 0.1, 0.03}, 0.05))),
                          device());
    const auto energy = [&] {
        double total = 0;
        for (const ParticleState& ball : simulation.particles()) {
            total += ball.mass * (gravity * ball.position.z + 0.5 * dot(ball.velocity, ball.velocity));
        }
        return total;
    };
    const double first = energy();
    for (int tenth = 1; tenth <= 15; ++tenth) {
        simulation.advanceTo(0.1 * tenth);
        EXPECT_LT(energy(), first);
    }
    EXPECT_LT(simulation.statistics(1.5).kineticEnergy, 1e-4 * first);
    const std::vector<ParticleState> balls = simulation.particles();
    ASSERT_EQ(balls.size(), simulation.plan().particles);
    double nearest = 1;
    for (std::size_t one = 0; one < balls.size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            nearest = std::min(nearest, distance(balls[one].position, balls[other].position));
        }
    }
    EXPECT_THAT(nearest / (0.9 * 0.025), testing::AllOf(testing::Gt(0.97), testing::Lt(1)));
}

RUN_ON(Heap, usualModes());

TEST(ParticleFills, CountOverlapsOnceAndLeaveSolidsOut) {
    const std::unique_ptr<Device> device = openCpu();
    Simulation simulation(sceneOf(space(0.03, "interaction = \"none\"") + fill(box({-1, -1, 0}, {0.5, 1, 0.01})) +
                                  fill(box({0, -1, 0}, {3, 1, 0.01})) + solid(cylinder({0, 0, -1}, {0, 0, 1}, 0.5))),
                          *device);
    EXPECT_NEAR(simulation.statistics(0).volume / (0.01 * (4 - std::numbers::pi / 4)), 1, 0.08); // 3 deviations
}

} // namespace
} // namespace spindrift::test
