// Scenes with everything in them, on every back end.
#include "tests/support/backends.hpp"
#include "tests/support/scenes.hpp"

#include <algorithm>

namespace spindrift::test {
namespace {

/// A drop that crosses a corner of a periodic domain, toward a post that straddles it. No edge of the post
/// meets a cell's centre, where rounding would choose the face.
std::string seamTank() {
    return "[domain]\nmin = [0, 0, 0]\nmax = [0.2, 0.2, 0.2]\nspacing = 0.02\n"
           "faces = { x_min = 'periodic', x_max = 'periodic', y_min = 'periodic', y_max = 'periodic' }\n"
           "[fluid]\nsurface_tension = 5\n" +
           fill(box({0.08, 0.08, 0}, {0.2, 0.2, 0.08})) + "velocity = [1, 0.7, 0]\n" +
           solid(box({0.013, -0.047, 0}, {0.071, 0.052, 0.103}));
}

class BusyScene : public OnBackend {};

TEST_P(BusyScene, AgreesWithTheCpuInDoublePrecision) {
    if (isDouble()) {
        GTEST_SKIP() << "it is the reference";
    }
    const std::unique_ptr<Device> cpu = openDevice(optionsFor("cpu", Precision::Double)).device;
    for (const std::string& text : {busyTank(), seamTank()}) {
        Simulation exact(sceneOf(text), *cpu);
        Simulation simulation(sceneOf(text), device());
        exact.advanceTo(0.025);
        simulation.advanceTo(0.025);
        const std::vector<ParticleState> expected = exact.particles();
        const std::vector<ParticleState> found = simulation.particles();
        ASSERT_EQ(found.size(), expected.size());
        double error = 0;
        for (std::size_t index = 0; index < found.size(); ++index) {
            EXPECT_EQ(found[index].id, expected[index].id);
            error = worse(error, distance(found[index].position, expected[index].position));
        }
        std::cout << error / 0.02 << " spacings\n";
        EXPECT_LT(error / 0.02, 2e-3);
        EXPECT_THAT(simulation.gauges(0.025), testing::Pointwise(testing::DoubleNear(0.02), exact.gauges(0.025)));
    }
}

RUN_ON(BusyScene, allModes());

class BusyRun : public LongOnBackend {};

TEST_P(BusyRun, GoesOnToTheBitAfterARestartAndAsItsStorageGrows) {
    Simulation straight(sceneOf(busyTank()), device());
    const Snapshot start = straight.save();
    straight.advanceSteps(600);
    const std::uint64_t expected = straight.stateHash();
    EXPECT_GT(straight.save().at("places").size(), start.at("places").size());

    Simulation first(sceneOf(busyTank()), device());
    while (first.steps() < 300) {
        first.advanceSteps(50);
        first.gauges(first.time());
        first.statistics(first.time());
    }
    straight.restore(start);
    EXPECT_EQ(straight.time(), 0);
    straight.restore(first.save());
    EXPECT_EQ(straight.gauges(first.time()), first.gauges(first.time()));
    straight.advanceSteps(300);
    EXPECT_EQ(straight.stateHash(), expected);
}

RUN_ON(BusyRun, usualModes());

TEST(BusyTank, IsTheSameAtAnyThreadCount) {
    const auto hashWith = [](int threads) {
        DeviceOptions options = optionsFor("cpu");
        options.threads = threads;
        const std::unique_ptr<Device> device = openDevice(options).device;
        Simulation simulation(sceneOf(busyTank()), *device);
        simulation.advanceSteps(100);
        return simulation.stateHash();
    };
    EXPECT_EQ(hashWith(1), hashWith(4));
}

} // namespace
} // namespace spindrift::test
