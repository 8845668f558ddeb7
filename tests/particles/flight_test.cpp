#include "spindrift/errors.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/particles.hpp"

#include <numbers>

namespace spindrift::test {
namespace {

using std::numbers::pi;

const std::string heavy = "interaction = \"gravity\"\ngravitational_constant = 1\n";

/// Takes a step, and gives the worst error of some bodies' velocities, as a share of the largest change.
double errorOfAStep(Simulation& simulation, const reference::Sky& sky) {
    const std::vector<reference::Mass> before = massesOf(simulation);
    simulation.advanceSteps(1);
    const std::vector<reference::Mass> after = massesOf(simulation);
    double error = 0;
    double change = 0;
    for (std::size_t left = before.size(); left > 0; left -= std::min(left, before.size() / 200 + 1)) {
        const reference::Mass expected = reference::flyOne(before, left - 1, sky, simulation.plan().longestStep);
        error = worse(error, distance(after[left - 1].velocity, expected.velocity));
        change = std::max(change, distance(before[left - 1].velocity, expected.velocity));
        EXPECT_LT(distance(after[left - 1].position, expected.position), 1e-6);
    }
    std::cout << "error of a step of " << before.size() << " bodies, over its change: " << error / change << '\n';
    return error / change;
}

class Flight : public OnBackend {};

TEST_P(Flight, AmongSixtyFourMovingAttractorsAgreesWithTheReference) {
    std::string text = space(0.1, "interaction = \"none\"\nsoftening = 0.2\ndrag = 0.7\ntime_step = 0.02");
    for (int k = 0; k < 64; ++k) {
        text += fmt::format("[[particles.attractor]]\nposition = [\"cos({0} + 3 * t)\", \"sin(2 * {0}) * t\", {1}]\n"
                            "strength = {2}\n",
                            k, k / 64.0, 0.01 * (k % 5 - 1));
    }
    Simulation simulation(sceneOf(text + swirling(sphere({0, 0, 0}, 0.7)), {"fluid.gravity=[0, 0.2, -0.1]"}), device());
    simulation.advanceSteps(20);
    reference::Sky sky{0, 0.2, 0.7, {0, 0.2, -0.1}, {}};
    for (int k = 0; k < 64; ++k) {
        sky.attractors.emplace_back(std::cos(k + 3 * 0.41), std::sin(2 * k) * 0.41, k / 64.0, 0.01 * (k % 5 - 1));
    }
    EXPECT_LT(errorOfAStep(simulation, sky), isDouble() ? 1e-12 : 2e-5);
}

// The counts make one tile, and an even and an odd ring of tiles whose last is not full.
TEST_P(Flight, UnderAllPairsGravityAgreesWithTheReference) {
    for (const double spacing : {0.3, 0.081, 0.075}) {
        Simulation simulation(sceneOf(space(spacing, heavy + "time_step = 0.02\nsoftening = 0.05") +
                                      body({0.1, 0.2, 0.3}) + "mass = 0.3\n" + swirling(sphere({0, 0, 0}, 1))),
                              device());
        EXPECT_LT(errorOfAStep(simulation, {1, 0.05, 0, {}, {}}), isDouble() ? 1e-12 : 2e-5);
        if (GetParam().checked) {
            break;
        }
    }
}

TEST_P(Flight, UnderAllPairsGravityKeepsItsMomentum) {
    Simulation simulation(
        sceneOf(space(0.2, heavy) + body({0.5, 0, 0}, {0, 0.5, 0}) + "mass = 2\n" + swirling(sphere({0, 0, 0}, 0.9))),
        device());
    const glm::dvec3 before = momentumOf(simulation);
    const glm::dvec3 start = simulation.particles()[0].velocity;
    simulation.advanceTo(1);
    std::cout << "change of momentum: " << distance(momentumOf(simulation), before) / length(before) << '\n';
    EXPECT_LT(distance(momentumOf(simulation), before), (isDouble() ? 1e-13 : 1e-6) * length(before));
    EXPECT_GT(distance(simulation.particles()[0].velocity, start), 0.1);
}

TEST_P(Flight, KeepsAKeplerOrbitsEnergyAndMomentumOverAHundredTurns) {
    // Masses of 0.9 and 0.1 start at the far end of an ellipse with a half axis of 0.5 m and an eccentricity of 0.3.
    const double speed = std::sqrt(2 / 0.65 - 1 / 0.5);
    const double period = 2 * pi * std::sqrt(0.125);
    Simulation simulation(sceneOf(space(0.1, heavy + fmt::format("softening = 1e-4\ntime_step = {}", period / 800)) +
                                  body({-0.065, 0, 0}, {0, -0.1 * speed, 0}) + "mass = 0.9\n" +
                                  body({0.585, 0, 0}, {0, 0.9 * speed, 0}) + "mass = 0.1\n"),
                          device());
    const double energy = -0.9 * 0.1 / (2 * 0.5);
    double worst = 0;
    double drift = 0;
    for (int sample = 1; sample <= 347; ++sample) {
        simulation.advanceTo(100 * period * sample / 347);
        const std::vector<ParticleState> two = simulation.particles();
        const double now = simulation.statistics(simulation.time()).kineticEnergy -
                           0.9 * 0.1 / distance(two[0].position, two[1].position);
        worst = worse(worst, std::abs(now / energy - 1));
        drift = worse(drift, length(momentumOf(simulation)) / (0.09 * speed));
    }
    std::cout << "worst errors: energy " << worst << ", momentum " << drift << '\n';
    EXPECT_LT(worst, 1e-4);
    EXPECT_LT(drift, 1e-4);
    const std::vector<ParticleState> two = simulation.particles();
    EXPECT_LT(distance(two[1].position - two[0].position, glm::dvec3(0.65, 0, 0)), 0.02);
}

TEST_P(Flight, StartsAgainAfterEachLifetimeInASteadyStream) {
    Simulation simulation(sceneOf(space(0.02, "interaction = \"none\"\nlifetime = 1\ntime_step = 0.05") +
                                  fill(box({-1, 0, 0}, {-0.98, 0.8, 0.8})) + "velocity = [1.5, 0, 0]\n"),
                          device());
    const std::vector<ParticleState> first = simulation.particles();
    simulation.advanceSteps(47);
    std::vector<int> ages(20);
    for (const ParticleState& particle : simulation.particles()) {
        const double steps = (particle.position.x - first[particle.id].position.x) / (1.5 * 0.05);
        ASSERT_NEAR(steps, std::round(steps), 1e-3);
        ++ages.at(std::lround(steps));
    }
    EXPECT_THAT(ages, testing::Each(testing::AllOf(testing::Gt(50), testing::Lt(110)))); // 80, give or take 9

    // Drawn within a step, none is on its way back.
    const Buffer<glm::fvec4> vertices = device().allocate<glm::fvec4>(1600);
    std::get<PointView>(simulation.view(46.5 * 0.05)).write(vertices);
    const std::vector<glm::fvec4> drawn = device().download(vertices);
    const std::vector<ParticleState> last = simulation.particles();
    for (std::size_t id = 0; id < drawn.size(); ++id) {
        const double age = (last[id].position.x - first[id].position.x) / 0.075;
        ASSERT_NEAR((static_cast<double>(drawn[id].x) - first[id].position.x) / 0.075, age < 0.5 ? 19 : age - 0.5,
                    1e-3);
    }
}

TEST_P(Flight, BouncesToTheSquareOfItsRestitutionAndNeverHigher) {
    for (const double restitution : {1.0, 0.7}) {
        Simulation simulation(
            sceneOf(fmt::format("{}{}[particles]\ninteraction = \"none\"\nrestitution = {}\n{}", particleSolver,
                                tank({1, 1, 1}, 0.1), restitution, body({0.5, 0.5, 0.8}))),
            device());
        simulation.advanceTo(restitution == 1 ? 8.3 : 0.6); // after ten bounces, or one
        const ParticleState ball = simulation.particles()[0];
        EXPECT_NEAR(ball.position.z + ball.velocity.z * ball.velocity.z / (2 * gravity),
                    0.8 * restitution * restitution, 1e-4);
    }
}

TEST_P(Flight, NeverCrossesAPlateOrEntersASolid) {
    Simulation simulation(sceneOf(particleSolver + tank({1, 0.4, 0.5}, 0.04) +
                                  "[particles]\ninteraction = \"none\"\nrestitution = 0.9\ntime_step = 0.01\n" +
                                  swirling(box({0, 0, 0}, {0.5, 0.4, 0.4})) + solid(box({0.5, 0, 0}, {0.5, 0.4, 9})) +
                                  solid(sphere({0.25, 0.2, 0.1}, 0.1))),
                          device());
    for (int round = 0; round < 30; ++round) {
        simulation.advanceSteps(7);
        for (const ParticleState& particle : simulation.particles()) {
            ASSERT_TRUE(Bounds({{0, 0, 0}, {0.5, 0.4, 1}}).contains(particle.position)) << toml(particle.position);
            ASSERT_GT(distance(particle.position, glm::dvec3(0.25, 0.2, 0.1)), 0.1);
        }
    }
}

TEST_P(Flight, StopsWhereAnAttractorsFormulaFails) {
    Simulation simulation(sceneOf(space(0.5, "interaction = \"none\"") + body({0, 0, 0}) +
                                  "[[particles.attractor]]\nposition = [\"sqrt(0.1 - t)\", 0, 0]\nstrength = 1\n"),
                          device());
    EXPECT_THAT([&] { simulation.advanceTo(1); },
                testing::ThrowsMessage<BlowUp>(testing::ContainsRegex("test.toml:[0-9]+: the attractor.*at t = 0.1")));
}

RUN_ON(Flight, allModes());

class ManyBodies : public LongOnBackend {};

// More pairs than 32 bits count, in several launches.
TEST_P(ManyBodies, AllFeelEachOther) {
    Simulation simulation(sceneOf(space(0.034, heavy + "time_step = 0.02") + fill(sphere({0, 0, 0}, 1))), device());
    ASSERT_GT(simulation.plan().particles, 100000);
    EXPECT_LT(errorOfAStep(simulation, {1, 0.034, 0, {}, {}}), 2e-5);
}

RUN_ON(ManyBodies, usualModes());

} // namespace
} // namespace spindrift::test
