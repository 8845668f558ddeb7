// What the flip solver's liquid does over many steps.
#include "spindrift/errors.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scenes.hpp"

#include <numbers>

namespace spindrift::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class FlipFlow : public LongOnBackend {
protected:
    std::vector<double> gaugesAt(const std::string& text, double time) {
        Simulation simulation(sceneOf(flipSolver + text), device());
        simulation.advanceTo(time);
        return simulation.gauges(time);
    }
};

TEST_P(FlipFlow, FallsFreelyAsADropAndAsSpray) {
    for (const double radius : {0.1, 0.008}) {
        Simulation simulation(sceneOf(flipSolver + tank({0.4, 0, 2}, 0.02) + fill(sphere({0.205, 0, 1.805}, radius))),
                              device());
        const std::vector<ParticleState> start = simulation.particles();
        simulation.advanceTo(0.5);
        const double time = simulation.time();
        glm::dvec2 sum(0);
        for (const ParticleState& particle : simulation.particles()) {
            sum += glm::dvec2(start[particle.id].position.z - particle.position.z, -particle.velocity.z);
        }
        EXPECT_NEAR(sum.x / static_cast<double>(start.size()), gravity * time * time / 2, 2e-3);
        EXPECT_NEAR(sum.y / static_cast<double>(start.size()), gravity * time, 1e-2);
    }
}

// A surface that was only known to a cell would not feel a wave this low.
TEST_P(FlipFlow, GivesAWaveLowerThanACellItsPeriod) {
    constexpr double wavenumber = std::numbers::pi;
    const double frequency = std::sqrt(gravity * wavenumber * std::tanh(wavenumber * 0.51));
    Simulation simulation(
        sceneOf(flipSolver + tank({1, 0, 0.7}, 0.025) + fill(box({0, 0, 0}, {1, 0, 0.51})) +
                "velocity = ['-0.02 * sin(pi * x) * cosh(pi * z)', 0, '0.02 * cos(pi * x) * sinh(pi * z)']\n" +
                gauge("height", {0, 0, 0})),
        device());
    const double amplitude = 0.02 * std::sinh(wavenumber * 0.51) / frequency;
    for (int eighth = 1; eighth <= 16; ++eighth) {
        const double phase = eighth * std::numbers::pi / 4;
        simulation.advanceTo(phase / frequency);
        EXPECT_NEAR(simulation.gauges(phase / frequency)[0] - 0.51, amplitude * std::sin(phase), 0.2 * amplitude)
            << eighth;
    }
}

TEST_P(FlipFlow, RaisesAPoolByWhatAnEmitterGivesFromAboveOrBelow) {
    for (const auto& [height, speed] : {std::pair(0.35, -0.5), {0.05, 0.2}, {0.0, 0.2}}) {
        const std::string text = flipSolver + tank({0.4, 0, 0.4}, 0.01) + "[fluid]\nviscosity = 1e-3\n" +
                                 fill(box({0, 0, 0}, {0.4, 0, 0.15})) +
                                 emitter(box({0.18, 0, height}, {0.22, 0, height}), {0, 0, speed}) + "stop = 1\n";
        Simulation simulation(sceneOf(text), device());
        simulation.advanceTo(2);
        const Statistics statistics = simulation.statistics(2);
        const double added = 0.04 * std::abs(speed);
        EXPECT_NEAR(static_cast<double>(statistics.emitted) * 0.005 * 0.005, added, 0.01 * added);
        EXPECT_NEAR(statistics.volume, 0.06 + added, 0.01 * (0.06 + added)) << height;
        EXPECT_EQ(simulation.particles().back().id + 1, statistics.particles);
    }
}

TEST_P(FlipFlow, GivesAJetFromANozzleTheHeadOfItsSpeed) {
    Simulation simulation(loadScene("fountain", {{"solver='flip'", "domain.spacing=0.025"}}), device());
    simulation.advanceTo(0.2);
    glm::dvec2 sum(0);
    for (const ParticleState& particle : simulation.particles()) {
        const double rise = particle.position.z - 0.125;
        sum += glm::dvec2(std::sqrt(dot(particle.velocity, particle.velocity) + 2 * gravity * std::abs(rise)), 1) *
               (rise > 0 ? 1.0 : 0.0);
    }
    // The emitter holds the liquid to its speed for a cell.
    EXPECT_NEAR(sum.x / sum.y, std::sqrt(3 * 3 + 2 * gravity * 0.025), 0.03);
}

TEST_P(FlipFlow, AccountsForWhatIsDrainedAndRefused) {
    const std::string jet =
        flipSolver + tank({0.2, 0, 0.3}, 0.01) + emitter(box({0.08, 0, 0.25}, {0.12, 0, 0.25}), {0, 0, -1});
    Simulation full(sceneOf(jet, {"domain.max_particles=500"}), device());
    Simulation drained(sceneOf(jet + "[[drain]]\n" + box({0, 0, 0.1}, {0.2, 0, 0.1}), {"domain.max_particles=500"}),
                       device());
    full.advanceTo(1);
    drained.advanceTo(1);
    EXPECT_EQ(full.statistics(1).particles, 500);
    EXPECT_NEAR(static_cast<double>(full.statistics(1).refused), 1600 * full.time() - 500, 8);
    EXPECT_EQ(drained.statistics(1).refused, 0);
    EXPECT_GT(drained.statistics(1).removed, 1300);
    EXPECT_THAT(drained.particles(), testing::Each(testing::Field(&ParticleState::position,
                                                                  testing::Field(&glm::dvec3::z, testing::Gt(0.1)))));
}

TEST_P(FlipFlow, BringsADropThatIsWedgedBetweenSolidsToRest) {
    for (const double x : {0.1, 0.099, 0.09}) {
        Simulation simulation(sceneOf(flipSolver + tank({0.4, 0, 0.4}, 0.02) +
                                      fill(box({0.19, 0, 0.3}, {0.21, 0, 0.31})) +
                                      solid(sphere({0.2 - x, 0, 0.15}, 0.1)) + solid(sphere({0.2 + x, 0, 0.15}, 0.1))),
                              device());
        simulation.advanceTo(2);
        // It may have the speed that one step gives.
        EXPECT_LT(simulation.statistics(2).maxSpeed, gravity * simulation.plan().longestStep) << x;
    }
}

TEST_P(FlipFlow, FloatsABodyOfAnyLightnessAndRestsAHeavyOneOnTheFloor) {
    for (const auto& [density, expected] : {std::pair(20.0, 0.2388), {500.0, 0.21}, {3000.0, 0.04}}) {
        const std::string text = tank({0.8, 0, 0.4}, 0.01) + "x_min = { beach = 0.25 }\nx_max = { beach = 0.25 }\n" +
                                 fill(box({0, 0, 0}, {0.8, 0, 0.2})) + solid(box({0.3, 0, 0.2}, {0.5, 0, 0.28})) +
                                 fmt::format("name = 'b'\ndensity = {}\n", density) +
                                 gaugeOf("position", "solid = 'b'\n");
        // The level rises by a quarter of the draft.
        EXPECT_NEAR(gaugesAt(text, 4)[2], expected, 0.003) << density;
    }
}

TEST_P(FlipFlow, LosesEnergyInAFullTankAsALightBallRisesToItsLid) {
    for (const double density : {30.0, 200.0, 800.0}) {
        const std::string text = flipSolver + tank({0.3, 0, 0.2}, 0.01) + fill(box({0, 0, 0}, {0.3, 0, 0.2})) +
                                 "velocity = ['3 * z', 0, 0]\n" + solid(sphere({0.15, 0, 0.06}, 0.04)) +
                                 fmt::format("name = 'b'\ndensity = {}\n", density) +
                                 gaugeOf("position", "solid = 'b'\n");
        Simulation simulation(sceneOf(text, {"domain.faces.z_max='wall'"}), device());
        const double energy = simulation.statistics(0).kineticEnergy;
        simulation.advanceTo(2);
        EXPECT_NEAR(simulation.gauges(2)[2], 0.16, 0.015) << density;
        EXPECT_LT(simulation.statistics(2).kineticEnergy, energy) << density;
    }
}

TEST_P(FlipFlow, TiltsItsSurfaceInATankThatAccelerates) {
    const std::vector<double> heights = gaugesAt(
        tank({0.3, 0, 0.3}, 0.01) + "[domain.motion]\ntranslate = ['t * t', 0, 0]\n[fluid]\nviscosity = 0.01\n" +
            fill(box({0, 0, 0}, {0.3, 0, 0.15})) + gauge("height", {0.05, 0, 0}) + gauge("height", {0.25, 0, 0}),
        2.5);
    EXPECT_NEAR(heights[0] - heights[1], 0.2 * 2 / gravity, 0.002);
}

TEST_P(FlipFlow, ShearsBetweenASlidingPlateAndTheFloor) {
    const std::vector<double> readings = gaugesAt(
        tank({0.4, 0, 0.1}, 0.005) + "z_min = 'no-slip'\n[fluid]\nviscosity = 0.01\n" +
            fill(box({0, 0, 0}, {0.4, 0, 0.04})) + solid(box({-1, 0, 0.04}, {1, 0, 0.06})) +
            "surface = 'no-slip'\nmotion = { translate = ['0.1 * t', 0, 0] }\n" + gauge("velocity", {0.2, 0, 0.0125}),
        0.3);
    // The ends turn the flow back, which makes it U s (3 s - 2) at a share s of the height.
    EXPECT_NEAR(readings[0], 0.1 * 0.3125 * (3 * 0.3125 - 2), 0.002);
}

TEST_P(FlipFlow, StopsWhenAnEmitterOverfillsAClosedTank) {
    Simulation simulation(sceneOf(flipSolver + tank({0.3, 0, 0.3}, 0.02) + fill(box({0, 0, 0}, {0.3, 0, 0.28})) +
                                      emitter(box({0.1, 0, 0.1}, {0.2, 0, 0.1}), {0, 0, 0.5}),
                                  {"domain.faces.z_max='wall'"}),
                          device());
    EXPECT_THAT([&] { simulation.advanceTo(1); }, ThrowsMessage<BlowUp>(HasSubstr("overfilled a closed tank")));
}

RUN_ON(FlipFlow, usualModes());

TEST(FlipScene, RefusesWhatItCannotHonourOrHold) {
    const std::unique_ptr<Device> device = openCpu();
    const auto start = [&](const std::string& setting) {
        return [&, setting] { Simulation(loadScene("splash", {{setting}}), *device); };
    };
    EXPECT_THAT(start("fluid.surface_tension=0.07"), ThrowsMessage<InputError>(HasSubstr("is for the sph solver")));
    EXPECT_THAT(start("flip.memory=1"), ThrowsMessage<InputError>(HasSubstr("memory")));
    EXPECT_THAT(start("domain.spacing=0.00002"), ThrowsMessage<InputError>(HasSubstr("would fit")));
    EXPECT_THAT(start("domain.max_particles=10"), ThrowsMessage<InputError>(HasSubstr("the fills hold")));
}

} // namespace
} // namespace spindrift::test
