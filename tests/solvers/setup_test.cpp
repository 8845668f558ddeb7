// What the solvers make of a scene before its first step.
#include "sim/device/cpu/host.hpp"
#include "sim/geometry/parcels.hpp"
#include "sim/io/files.hpp"
#include "sim/solvers/body_table.hpp"
#include "spindrift/errors.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/files.hpp"
#include "tests/support/scenes.hpp"

#include <numbers>

namespace spindrift::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(SetUp, FollowsAnInflowThatIsStillAtEveryWholeSecond) {
    const std::unique_ptr<Device> cpu = openCpu();
    for (const std::string& room : {gridBox({1, 0, 1}, 0.05), lbmBox({1, 0, 1}, 0.05)}) {
        Simulation simulation(sceneOf(room + "x_min = { velocity = ['sin(pi * t)', 0, 0] }\nx_max = 'open'\n" +
                                      "[time]\nend = 16\n[fluid]\nviscosity = 1e-6\n" +
                                      gauge("velocity", {0.03, 0, 0.5})),
                              *cpu);
        simulation.advanceTo(0.5);
        EXPECT_NEAR(simulation.gauges(0.5)[0], 1, 0.1) << simulation.scene().solver;
    }
}

TEST(SetUp, FindsTheSpeedOfASmallFillInALargeRoom) {
    const std::unique_ptr<Device> cpu = openCpu();
    Simulation simulation(
        sceneOf(gridBox({4, 0, 4}, 0.02) + fill(box({0.54, 0, 0.54}, {0.6, 0, 0.6})) + "velocity = [1, 0, 0]\n"), *cpu);
    EXPECT_LT(simulation.plan().longestStep, 0.05) << "That crosses it.";
}

TEST(SetUp, FindsAPaddlesSpeedHoweverLongTheHorizon) {
    const std::string text = tank({1, 0, 1}, 0.05) + fill(box({0.3, 0, 0}, {1, 0, 0.3})) +
                             solid(box({0.1, 0, 0}, {0.2, 0, 0.5})) +
                             "motion = { translate = ['0.05 * sin(2 * pi * t)', 0, 0] }\n";
    for (const char* horizon : {"time.horizon=10", "time.horizon=1e6"}) {
        EXPECT_NEAR(topDrivenSpeed(sceneOf(text, {horizon})), 0.1 * std::numbers::pi, 1e-3) << horizon;
    }
}

TEST(SetUp, RefusesAWetBedThatIsTooThinToSeed) {
    const auto seed = [](double depth) {
        const Scene scene = sceneOf(tank({2, 0, 0.5}, 0.01) + fill(box({0, 0, 0}, {0.4, 0, 0.3})) +
                                    fill(box({0, 0, 0}, {2, 0, depth})));
        return Parcels(scene).all().size();
    };
    EXPECT_THAT([&] { return seed(0.004); }, ThrowsMessage<InputError>(HasSubstr("too thin")));
    EXPECT_EQ(seed(0.01), 40 * 30 + 160);
}

TEST(SetUp, ChoosesASpacingThatAThinOrPeriodicDomainAllows) {
    EXPECT_LE(sceneOf("solver = 'grid'\n[domain]\nmin = [0, 0, 0]\nmax = [1, 0.005, 1]\n").domain.spacing, 0.0025);
    const std::string strip = "[domain]\nmin = [0, 0, 0]\nmax = [2, 0.1, 0.5]\n[domain.faces]\n" + periodicFaces("y") +
                              fill(box({0, 0, 0}, {2, 0.1, 0.3}));
    EXPECT_LE(sceneOf(strip).domain.spacing, 0.1 / 8.8);
    EXPECT_EQ(parseScene(strip, "test.toml", {{}, 1, 0.005}).domain.spacing, 0.005)
        << "A checkpoint's takes its place.";
}

TEST(SetUp, LeavesRoomForTheLimitOfAContainer) {
    const TemporaryFolder root;
    std::filesystem::create_directories(root.path() / "proc/self");
    std::filesystem::create_directories(root.path() / "sys/fs/cgroup/job/step");
    writeFile(root.path() / "proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:   8000 kB\n");
    writeFile(root.path() / "proc/self/cgroup", "0::/job/step\n");
    writeFile(root.path() / "sys/fs/cgroup/job/step/memory.max", "max\n");
    EXPECT_EQ(freeHostBytes(root.path()), 8000 * 1024);
    writeFile(root.path() / "sys/fs/cgroup/job/memory.max", "5000\n");
    writeFile(root.path() / "sys/fs/cgroup/job/memory.stat", "anon 1000\nfile 3000\n");
    EXPECT_EQ(freeHostBytes(root.path()), 4000);
}

} // namespace
} // namespace spindrift::test
