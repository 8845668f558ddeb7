// What the lattice Boltzmann solver makes of scenes, good and bad.
#include "spindrift/errors.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scenes.hpp"

namespace spindrift::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string channel = lbmBox({2, 0, 1}, 1.0 / 64) + "x_min = { velocity = [1, 0, 0] }\nx_max = 'open'\n";

TEST(LbmScene, IsRefusedWithTheCause) {
    const std::unique_ptr<Device> cpu = openCpu();
    const std::string ball = sphere({0.5, 0, 0.5}, 0.1);
    const std::vector<std::pair<std::string, std::string>> faults{
        {lbmBox({1, 0, 1}, 0.05) + "x_min = { velocity = [1, 0, 0] }\n", R"(make a face "open")"},
        {channel + "z_min = { temperature = 5 }\n", "for the grid solver"},
        {channel + fill(ball) + "smoke = 0.5\n", "for the grid solver"},
        {channel + emitter(ball, {1, 0, 0}), "inflows and tracers"},
        {channel + solid(ball) + "surface = 'slip'\n", "under the lbm solver"},
        {channel + gaugeOf("volume", ball), "has neither"},
        {channel + gauge("velocity", {1, 0, 0.5}) + "averaged = true\n", "lbm.average_from"},
        {channel + "[look]\nfield = 'mean_speed'\n", "lbm.average_from"},
        {channel + "[lbm]\naverage_from = 9\n", "before time.end"},
        {channel + "[lbm]\nstorage = 8\n", "16 or 32"},
        {channel + "[lbm]\ntracers = 9\n" + fill(ball) + solid(sphere({0.5, 0, 0.5}, 0.2)), "no room"},
        {lbmBox({1, 0, 0.93}, 0.2) + periodicFaces("xz"), "multiple of the spacing"},
        {lbmBox({1, 1, 1}, 1.0 / 1300), "takes at most 1.9e+09 cells"}};
    for (const auto& [text, cause] : faults) {
        EXPECT_THAT([&] { return Simulation(sceneOf(text), *cpu).steps(); },
                    ThrowsMessage<InputError>(HasSubstr(cause)));
    }
}

TEST(LbmScene, TellsItsReynoldsAndMachNumbers) {
    const std::unique_ptr<Device> cpu = openCpu();
    const Scene scene = sceneOf(channel + "[fluid]\nviscosity = 0.002\n" + solid(sphere({0.5, 0, 0.5}, 0.1)));
    EXPECT_THAT(makeSolver(scene, *cpu)->plan().settings,
                AllOf(HasSubstr("Reynolds number 100 over 0.2 m"), HasSubstr("Mach number 0.0866")));
}

TEST(LbmScene, IsStableByDefaultAndStopsAtOnceIfForcedNotToBe) {
    const std::unique_ptr<Device> cpu = openCpu();
    const std::string text = channel + "[fluid]\nviscosity = 1.3e-6\n" + solid(sphere({0.5, 0, 0.47}, 0.15));
    Simulation stable(sceneOf(text), *cpu);
    stable.advanceTo(10);
    EXPECT_LT(stable.statistics(10).maxSpeed, 5);
    for (const char* storage : {"lbm.storage=16", "lbm.storage=32"}) {
        Simulation forced(sceneOf(text, {storage, "lbm.lattice_speed=0.4", "lbm.smagorinsky=0"}), *cpu);
        const auto run = [&] {
            while (forced.steps() < 10000) {
                forced.advanceSteps(1);
                ASSERT_TRUE(std::isfinite(forced.statistics(forced.time()).kineticEnergy));
            }
        };
        EXPECT_THAT(run, ThrowsMessage<BlowUp>(AllOf(HasSubstr("blew up at step"), HasSubstr("in cell ["))));
    }
}

TEST(LbmScene, DoesNotOverflowSilentlyThoughTheCauseIsSoonGone) {
    const std::unique_ptr<Device> cpu = openCpu();
    // It comes after the horizon, so the solver cannot foresee it.
    const std::string text =
        lbmBox({1, 0, 1}, 0.05) + "z_max = { velocity = ['abs(t - 0.04) < 0.01 ? 6 : 1', 0, 0] }\n";
    const auto run = [&](const char* storage) {
        Simulation simulation(sceneOf(text + "[fluid]\nviscosity = 0.1\n", {storage, "time.horizon=0.01"}), *cpu);
        simulation.advanceSteps(90);
        return simulation.statistics(simulation.time()).maxSpeed;
    };
    EXPECT_LT(run("lbm.storage=32"), 2);
    EXPECT_THAT([&] { return run("lbm.storage=16"); }, ThrowsMessage<BlowUp>(HasSubstr("outgrew 16 bits")));
}

TEST(LbmScene, Takes32BitsWhereTheNoiseOf16WouldUpsetAVortex) {
    const std::unique_ptr<Device> cpu = openCpu();
    const auto settingsAt = [&](const char* viscosity) {
        const Scene scene = loadScene("taylor_green", {{"domain.spacing=0.04908739", viscosity}});
        return makeSolver(scene, *cpu)->plan().settings;
    };
    EXPECT_THAT(settingsAt("fluid.viscosity=1e-4"), HasSubstr("full precision"));
    EXPECT_THAT(settingsAt("fluid.viscosity=1e-3"), HasSubstr("16 bits"));
}

TEST(LbmScene, TakesTheMemoryThatItPlans) {
    const std::unique_ptr<Device> cpu = openCpu();
    const Simulation simulation(loadScene("wind_tunnel", {{"domain.spacing=0.0125"}}), *cpu);
    const auto peak = static_cast<double>(cpu->peakBytes());
    EXPECT_NEAR(static_cast<double>(simulation.plan().deviceBytes) / peak, 1, 0.02);
    EXPECT_LT(peak / static_cast<double>(simulation.plan().cells), 45);
}

TEST(LbmScene, FitsAMeshOfAnySizeIntoTheWindTunnel) {
    for (const char* scale : {"solid.0.scale=1e-4", "solid.0.scale=3000"}) {
        const Bounds bounds = boundsOf(loadScene("wind_tunnel", {{"solid.0.mesh='cup'", scale}}).solids[0].shape);
        EXPECT_LT(distance(bounds.high, {0.5, 0.5, 0.45}) + distance(bounds.low, -bounds.high), 1e-6);
    }
}

} // namespace
} // namespace spindrift::test
