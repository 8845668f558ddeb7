// A few steps of the flip solver, against references.
#include "tests/reference/flip_reference.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scenes.hpp"

#include <ranges>

namespace spindrift::test {
namespace {

class FlipStep : public OnBackend {
protected:
    /// The farthest that particles are from those of another device, as a share of the longest way that one went.
    double disagreement(const Scene& scene, const DeviceOptions& other, int steps) {
        const std::unique_ptr<Device> second = openDevice(other).device;
        Simulation expected(scene, *second);
        Simulation found(scene, device());
        const std::vector<ParticleState> start = expected.particles();
        expected.advanceSteps(steps);
        found.advanceSteps(steps);
        const std::vector<ParticleState> ours = found.particles();
        const std::vector<ParticleState> theirs = expected.particles();
        EXPECT_EQ(ours.size(), theirs.size());
        double error = 0;
        double way = 0;
        for (const auto [our, their] : std::views::zip(ours, theirs)) {
            error = worse(error, distance(our.position, their.position));
            way = std::max(way, their.id < std::ssize(start) ? distance(start[their.id].position, their.position) : 0);
        }
        std::cout << error / way << '\n';
        return error / way;
    }
};

TEST_P(FlipStep, TransfersAndProjectsAsTheReferenceDoes) {
    Simulation simulation(sceneOf(flipSolver + tank({1.5, 1.4, 1.6}, 0.1) +
                                  "[fluid]\nviscosity = 0.01\ngravity = [1, 2, -9]\n[flip]\ntolerance = 1e-6\n" +
                                  fill(sphere({0.73, 0.69, 0.87}, 0.31)) +
                                  "velocity = ['sin(4 * z) + x / 3', 'x * z - y', 'cos(5 * y)']\n"),
                          device());
    std::vector<reference::Drop> drops;
    for (const ParticleState& particle : simulation.particles()) {
        drops.push_back({particle.position, particle.velocity, particle.mass / particle.density});
    }
    const reference::FlipRules rules{0.1, {1, 2, -9}, 0.01, simulation.scene().flip.memory};
    const double dt = simulation.plan().longestStep;
    for (int step = 0; step < 3; ++step) {
        reference::kickDrops(drops, rules, step == 0 ? dt / 2 : dt, step == 0 ? 0 : 0.5 / dt);
        for (reference::Drop& drop : drops) {
            drop.position += dt * drop.velocity;
        }
    }
    simulation.advanceSteps(3);
    ASSERT_DOUBLE_EQ(simulation.time(), 3 * dt);
    double error = 0;
    for (const ParticleState& particle : simulation.particles()) {
        error = worse(error, distance(particle.position, drops.at(particle.id).position));
    }
    std::cout << error / rules.cell << '\n';
    EXPECT_LT(error / rules.cell, 2e-4);
}

TEST_P(FlipStep, AmongSolidsAgreesWithTheCpuInDoublePrecision) {
    if (isDouble()) {
        GTEST_SKIP() << "it is the reference";
    }
    // Where a particle starts exactly level with a cell's centre, rounding would choose its gradient.
    const Scene scene = sceneOf(flipSolver + splash(),
                                {"domain.max=[0.503, 0.207, 0.31]", "domain.spacing=0.027", "flip.tolerance=1e-6"});
    EXPECT_LT(disagreement(scene, optionsFor("cpu", Precision::Double), 3), 2e-4);
}

TEST_P(FlipStep, WithBodiesAndEmittersAgreesWithTheCpuInDoublePrecision) {
    if (isDouble()) {
        GTEST_SKIP() << "it is the reference";
    }
    const Scene scene = sceneOf(flipSolver + busyTank(), {"domain.spacing=0.017", "flip.tolerance=1e-6"});
    EXPECT_LT(disagreement(scene, optionsFor("cpu", Precision::Double), 3), 2e-4);
}

TEST_P(FlipStep, GivesThePlainKernelsResultWithItsTunedSchedule) {
    if (GetParam().backend != "cuda") {
        GTEST_SKIP() << "only cuda has one";
    }
    DeviceOptions plain = GetParam();
    plain.tuned = false;
    const Scene scene = sceneOf(flipSolver + tank({0.5, 0.3, 0.3}, 0.021) + periodicFaces("x") +
                                    fill(box({0.2, 0, 0}, {0.5, 0.3, 0.17})) + "velocity = ['1 + z', 'x', 0]\n" +
                                    solid(sphere({0.3, 0.1, 0.05}, 0.04)),
                                {"flip.tolerance=1e-6"});
    EXPECT_LT(disagreement(scene, plain, 3), 2e-4);
}

TEST_P(FlipStep, GoesOnToTheBitFromASnapshotWhileItsStorageGrows) {
    const Scene scene = sceneOf(flipSolver + busyTank(), {"domain.spacing=0.03"});
    Simulation first(scene, device());
    Simulation second(scene, device());
    first.advanceSteps(4);
    second.restore(first.save());
    EXPECT_EQ(second.gauges(second.time()), first.gauges(first.time()));
    first.advanceSteps(6);
    for (int step = 0; step < 6; ++step) {
        second.advanceSteps(1);
        second.gauges(second.time());
        second.statistics(second.time());
    }
    EXPECT_GT(first.statistics(first.time()).emitted, 0);
    EXPECT_EQ(second.stateHash(), first.stateHash());
}

RUN_ON(FlipStep, allModes());

} // namespace
} // namespace spindrift::test
