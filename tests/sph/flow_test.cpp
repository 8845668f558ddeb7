#include "tests/support/backends.hpp"
#include "tests/support/files.hpp"
#include "tests/support/scenes.hpp"

#include <numbers>

namespace spindrift::test {
namespace {

using std::numbers::pi;

class Flow : public LongOnBackend {};

double energyOf(Simulation& simulation) {
    double energy = 0;
    for (const ParticleState& particle : simulation.particles()) {
        energy += particle.mass * (0.5 * dot(particle.velocity, particle.velocity) + gravity * particle.position.z);
    }
    return energy;
}

TEST_P(Flow, ADamBreaksFrontFollowsMartinAndMoyce) {
    constexpr double gateDelay = 0.25; // in their time unit; their gate took time to open
    const std::filesystem::path path = sharedFile("reference/martin_moyce1952_front.csv");
    if (!std::filesystem::exists(path)) {
        GTEST_SKIP() << path << " is absent";
    }
    auto table = readCsv(path);
    double worst = 0;
    for (const double width : {0.028575, 0.05715}) {
        const double spacing = width / 30; // The tongue is a millimetre or two thick, so its surface tension counts.
        Simulation simulation(
            sceneOf(tank({18 * width, 0, 3 * width}, spacing) + fill(box({0, 0, 0}, {width, 0, 2 * width})),
                    {"domain.faces.z_min='no-slip'", "fluid.surface_tension=0.072"}),
            device());
        for (std::size_t row = 0; row < table["front_x_over_a"].size(); ++row) {
            if (table["column_width_a_m"][row] == width) {
                simulation.advanceTo((table["t_sqrt_2g_over_a"][row] - gateDelay) / std::sqrt(2 * gravity / width));
                const double front = std::ranges::max(simulation.particles(), {},
                                                      [](const ParticleState& particle) { return particle.position.x; })
                                         .position.x +
                                     spacing / 2;
                const double error = front / (width * table["front_x_over_a"][row]) - 1;
                worst = worse(worst, std::abs(error));
            }
        }
    }
    std::cout << "the front is off by at most " << 100 * worst << " %\n";
    EXPECT_GT(worst, 0);
    EXPECT_LT(worst, 0.1);
}

TEST_P(Flow, ADropFallsFreelyAndOutputsFollowItBetweenSteps) {
    Simulation simulation(sceneOf(tank({1, 0, 2}, 0.02) + fill(sphere({0.5, 0, 1.7}, 0.1))), device());
    const double mass = 1000 * simulation.statistics(0).volume;
    for (const double time : {0.1, 0.1001, 0.1002, 0.5}) {
        simulation.advanceTo(time);
        const Statistics now = simulation.statistics(time);
        EXPECT_NEAR(std::sqrt(2 * now.kineticEnergy / mass), gravity * time, 1e-4 * gravity * time);
    }
}

TEST_P(Flow, ADropTooSlowToChangeItsPositionInOneStepStillMoves) {
    Simulation simulation(sceneOf(tank({40, 0, 1}, 0.02) + fill(box({1, 0, 0.4}, {1.1, 0, 0.5})) +
                                  "velocity = [1e-4, 0, 0]\n" +
                                  "[fluid]\ngravity = [0, 0, 0]\n[sph]\nsound_speed = 10\n"),
                          device());
    const double start = simulation.particles()[0].position.x;
    simulation.advanceTo(0.5);
    EXPECT_NEAR(simulation.particles()[0].position.x - start, 5e-5, 3e-6);
}

// A square lattice is 5 % stiffer than it should be to stretching along its axes, and the walls add a first-order
// error.
TEST_P(Flow, ViscosityDampsAVortexAtNearlyTheTaylorGreenRate) {
    constexpr double viscosity = 0.02;
    const auto errorAt = [&](double spacing) {
        Simulation simulation(sceneOf(tank({1, 0, 1}, spacing) + fill(box({0, 0, 0}, {1, 0, 1})) +
                                          fmt::format("[fluid]\ngravity = [0, 0, 0]\nviscosity = {}\n", viscosity) +
                                          R"x(velocity = ["0.1*sin(pi*x)*cos(pi*z)", 0, "-0.1*cos(pi*x)*sin(pi*z)"])x",
                                      {"domain.faces.z_max='slip'"}),
                              device());
        const double start = simulation.statistics(0).kineticEnergy;
        simulation.advanceTo(1);
        return std::abs(std::log(start / simulation.statistics(1).kineticEnergy) / (4 * pi * pi * viscosity) - 1);
    };
    const double fine = errorAt(0.0125);
    EXPECT_LT(fine, 0.08);
    EXPECT_LT(fine, 0.75 * errorAt(0.025));
}

TEST_P(Flow, ArtificialViscositySparesAStandingWave) {
    const double waveNumber = pi / 0.6;
    const double period = 2 * pi / std::sqrt(gravity * waveNumber * std::tanh(waveNumber * 0.2));
    const std::string wave =
        tank({0.6, 0, 0.3}, 0.01) + fill(box({0, 0, 0}, {0.6, 0, 0.2})) +
        fmt::format(R"x(velocity = ["0.02*cosh({0}*z)*sin({0}*x)", 0, "-0.02*sinh({0}*z)*cos({0}*x)"])x", waveNumber);
    const auto decayRate = [&](const std::string& setting) {
        Simulation simulation(sceneOf(wave, {"sph.sound_speed=20", setting}), device());
        const double start = simulation.statistics(0).kineticEnergy;
        simulation.advanceTo(2 * period);
        return std::log(start / simulation.statistics(2 * period).kineticEnergy) / (2 * period);
    };
    // As much as the artificial viscosity between neighbours. Lamb gives the rate at which it would take the energy.
    constexpr double viscosity = 1.5e-3;
    const double lamb = 4 * viscosity * waveNumber * waveNumber;
    const double water = decayRate("fluid.viscosity=1e-6");
    EXPECT_NEAR(decayRate(fmt::format("fluid.viscosity={}", viscosity)) - water, lamb, 0.2 * lamb);
}

TEST_P(Flow, AFilmRunsDownANoSlipFloorAtNusseltsSpeed) {
    constexpr double depth = 0.1;
    constexpr double viscosity = 0.02;
    constexpr double pull = 0.1;
    Simulation simulation(sceneOf(tank({3, 0, 0.2}, 0.01) + fill(box({0, 0, 0}, {3, 0, depth})) +
                                      fmt::format("[fluid]\ngravity = [{}, 0, -1]\nviscosity = {}\n", pull, viscosity),
                                  {"domain.faces.z_min='no-slip'"}),
                          device());
    simulation.advanceTo(1.2);
    double sum = 0;
    int count = 0;
    for (const ParticleState& particle : simulation.particles()) {
        if (std::abs(particle.position.x - 1.5) < 0.1) {
            sum += particle.velocity.x;
            ++count;
        }
    }
    const double expected = pull * depth * depth / (3 * viscosity);
    EXPECT_NEAR(sum / count, expected, 0.05 * expected);
}

TEST_P(Flow, ADroppedBlockGainsNoEnergyAndSettlesWithoutAGap) {
    constexpr double spacing = 0.01;
    Simulation simulation(sceneOf(tank({0.2, 0, 1}, spacing) + fill(box({0.02, 0, 0.5}, {0.18, 0, 0.7})) +
                                  gauge("pressure", {0.1, 0, 0}) + "[fluid]\nviscosity = 2e-3\n"),
                          device());
    const double start = energyOf(simulation);
    for (int sample = 1; sample <= 100; ++sample) {
        simulation.advanceTo(0.04 * sample);
        ASSERT_LT(energyOf(simulation), 1.001 * start);
    }
    EXPECT_NEAR(simulation.gauges(4)[0] / waterWeight, 0.16, 0.5 * spacing);
    const auto isOnFloor = [](const ParticleState& particle) { return particle.position.z < spacing; };
    EXPECT_THAT(std::ranges::count_if(simulation.particles(), isOnFloor),
                testing::AllOf(testing::Ge(18), testing::Le(22)))
        << "the lowest spacing has room for 20, in any arrangement";
}

TEST_P(Flow, WaterKeepsItsLevelThroughLongSloshing) {
    Simulation simulation(sceneOf(tank({1, 0, 1}, 0.02) + fill(box({0, 0, 0}, {0.6, 0, 0.6})) +
                                  gauge("height", {0.5, 0, 0}) + gauge("pressure", {0.5, 0, 0})),
                          device());
    simulation.advanceTo(30);
    EXPECT_NEAR(simulation.gauges(30)[0], 0.36, 0.01);
    EXPECT_NEAR(simulation.gauges(30)[1] / waterWeight, 0.36, 0.005);
}

TEST_P(Flow, AJetNeitherCrossesAPlateNorStirsTheWaterBehindIt) {
    const std::string calm = tank({0.6, 0, 0.5}, 0.01) + fill(box({0.4, 0, 0}, {0.6, 0, 0.1})) +
                             solid(box({0.4, 0, 0}, {0.4, 0, 3})) + gauge("pressure", {0.4001, 0, 0.02});
    Simulation simulation(sceneOf(calm + fill(box({0.05, 0, 0}, {0.3, 0, 0.08})) + "velocity = [4, 0, 0]\n"), device());
    const auto behind = [](const ParticleState& particle) { return particle.position.x > 0.4; };
    for (int sample = 1; sample <= 30; ++sample) {
        const double time = 0.01 * sample;
        simulation.advanceTo(time);
        ASSERT_EQ(std::ranges::count_if(simulation.particles(), behind), 200);
        ASSERT_NEAR(simulation.gauges(time)[0] / waterWeight, 0.08, 0.008) << time;
    }
}

TEST_P(Flow, NoParticleEntersASolidOrLeavesAClosedTank) {
    Simulation simulation(sceneOf(splash(), {"domain.faces.z_max='wall'"}), device());
    const std::size_t count = simulation.particles().size();
    for (int sample = 1; sample <= 40; ++sample) {
        simulation.advanceTo(0.015 * sample);
        const std::vector<ParticleState> particles = simulation.particles();
        ASSERT_EQ(particles.size(), count);
        for (const ParticleState& particle : particles) {
            ASSERT_TRUE(simulation.scene().domain.bounds.contains(particle.position));
            for (const Solid& solid : simulation.scene().solids) {
                ASSERT_GT(signedDistance(solid.shape, particle.position), 0);
            }
        }
    }
}

TEST_P(Flow, WhatLeavesByAnOpenSideIsCountedAndWhatRisesFallsBack) {
    const std::string thrown = tank({0.4, 0, 0.3}, 0.02) + fill(box({0.1, 0, 0.1}, {0.3, 0, 0.2}));
    Simulation up(sceneOf(thrown + "velocity = [0, 0, 4]\n"), device());
    up.advanceTo(1);
    EXPECT_EQ(up.statistics(1).particles, 50);
    Simulation out(sceneOf(thrown + "velocity = [4, 0, 0]\n", {"domain.faces.x_max='open'"}), device());
    out.advanceTo(0.2);
    EXPECT_EQ(out.statistics(0.2).particles, 0);
    EXPECT_EQ(out.statistics(0.2).removed, 50);
}

RUN_ON(Flow, usualModes());

} // namespace
} // namespace spindrift::test
