#include "spindrift/errors.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scenes.hpp"

namespace spindrift::test {
namespace {

constexpr int steps = 60;

class State : public OnBackend {
protected:
    static std::uint64_t hashOn(Device& device) {
        Simulation simulation(sceneOf(splash()), device);
        simulation.advanceSteps(steps);
        return simulation.stateHash();
    }
};

TEST_P(State, IsTheSameOnEveryRunAndAtAnyThreadCount) {
    const std::uint64_t expected = hashOn(device());
    closeDevice(); // While it is open, it limits the threads of all.
    for (const int threads : {1, 3, 8}) {
        DeviceOptions options = GetParam();
        options.threads = threads;
        EXPECT_EQ(hashOn(*openDevice(options).device), expected) << threads;
    }
}

TEST_P(State, ChangesWithEveryStepAndNotWithOutputs) {
    Simulation simulation(sceneOf(splash()), device());
    const Buffer<glm::fvec4> vertices = device().allocate<glm::fvec4>(static_cast<int>(simulation.plan().particles));
    while (simulation.steps() < steps) {
        const std::uint64_t before = simulation.stateHash();
        const double time = simulation.time() + 1e-5;
        simulation.advanceTo(time);
        simulation.gauges(time);
        simulation.statistics(time);
        std::get<PointView>(simulation.view(time)).write(vertices);
        ASSERT_NE(simulation.stateHash(), before);
    }
    EXPECT_EQ(simulation.stateHash(), hashOn(device()));
}

TEST_P(State, GoesOnToTheBitAfterSavingAndRestoring) {
    Simulation first(sceneOf(splash()), device());
    first.advanceTo(0.01);
    Simulation second(sceneOf(splash()), device());
    second.advanceSteps(3);
    second.restore(first.save());
    EXPECT_EQ(second.gauges(0.01), first.gauges(0.01));
    second.advanceSteps(steps - second.steps());
    EXPECT_EQ(second.stateHash(), hashOn(device()));
}

TEST_P(State, OfAnotherSceneIsRefused) {
    Simulation simulation(sceneOf(splash()), device());
    const std::uint64_t before = simulation.stateHash();
    EXPECT_THROW(simulation.restore(Simulation(sceneOf(splash(), {"domain.spacing=0.03"}), device()).save()),
                 InputError);
    EXPECT_EQ(simulation.stateHash(), before);
}

TEST_P(State, IsAllocatedOnceAndAsPlanned) {
    Simulation simulation(sceneOf(splash(), {"domain.spacing=0.01"}), device());
    const std::size_t allocations = device().allocationCount();
    simulation.advanceSteps(3);
    EXPECT_EQ(device().allocationCount(), allocations);
    EXPECT_NEAR(static_cast<double>(simulation.plan().deviceBytes) / static_cast<double>(device().peakBytes()), 1,
                0.02);
}

TEST_P(State, StopsAtTheStepThatBlowsUpWhateverTheBatch) {
    const auto blowUp = [&](int batch) -> std::string {
        Simulation simulation(sceneOf(splash(), {"sph.cfl=3"}), device());
        try {
            while (simulation.steps() < 1000) {
                simulation.advanceSteps(batch);
            }
        } catch (const BlowUp& error) {
            return error.what();
        }
        return "";
    };
    EXPECT_THAT(blowUp(1), testing::ContainsRegex(
                               R"(blew up at step [0-9]+ \(t = [0-9.]+ s\), at \[[0-9.]+, [0-9.]+, [0-9.]+\])"));
    EXPECT_EQ(blowUp(1000), blowUp(1));
}

RUN_ON(State, allModes());

TEST(Clock, CountsTicksExactlyPastWhatAnIntegerHolds) {
    glm::ivec4 clock(0, 0, 0, 4095);
    constexpr std::int64_t count = 3000000;
    for (std::int64_t step = 0; step < count; ++step) {
        clock = kernels::Clock::tickClock(clock, 4095);
    }
    EXPECT_EQ((std::int64_t{clock.y} << kernels::Clock::lowTickBits) + clock.x, count * 4095);
    EXPECT_EQ(clock.z, count);
}

} // namespace
} // namespace spindrift::test
