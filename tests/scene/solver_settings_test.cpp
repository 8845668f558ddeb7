#include "spindrift/errors.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/particles.hpp"

namespace spindrift::test {
namespace {

std::string errorOf(const Scene& base, const std::string& change) {
    try {
        makeSolver(parseScene(base.text, "test.toml", {{change}}), *openCpu());
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

TEST(SolverSettings, ThatCannotBeHonouredAreRefusedByName) {
    std::string crowd;
    for (int count = 0; count < 65; ++count) {
        crowd += "{position=[0,0,0],strength=1},";
    }
    const std::vector<std::array<std::string, 3>> cases{
        {"marbles", "particles.lifetime=2", R"(needs interaction = "none", not "contact")"},
        {"marbles", "particles.time_step=0.01", "contacts are stable only up to"},
        {"marbles", "particles.radius=0.5", "at most half of the spacing"},
        {"marbles", "particles.body=[{position=[0.2,0.3,0.25]}]", R"(into "ball")"},
        {"marbles", "particles.body=[{position=[1,0.3,0.001]}]", "into a face of the domain"},
        {"marbles", "particles.body=[{position=[1,0.3,0.3]},{position=[1,0.3,0.31]}]", "into an earlier body"},
        {"marbles", "particles.body=[{position=[1,0.3,0.3],mass=1}]", "all alike"},
        {"marbles", "fill.0.box.max=[0.06,0.5,0.8]", "holds no particle"},
        {"marbles", "fluid.viscosity=1", "particles.drag"},
        {"marbles", "particles.restitusion=1", R"(did you mean "restitution"?)"},
        {"dam_break", "solver='particles'", "measures a fluid"},
        {"dam_break", "solver='procedural'", R"("domain" in the scene means nothing)"},
        {"galaxy", "particles.softening=0", "must be from"},
        {"galaxy", "domain.spacing=0.0024", "all-pairs gravity takes at most"},
        {"attractors", "particles.attractor=[" + crowd + "]", "the limit is 64"},
        {"attractors", "particles.attractor.0.position=['x',0,0]", "not on x, y or z"},
        {"attractors", "particles.attractor.0.position=['1/t',0,0]", "the attractor's position is [inf"},
        {"attractors", "particles.attractor={position=[0,0,0]}", "[[particles.attractor]], with double brackets"},
        {"wave", "look.style='glow'", R"(must be "surface" or)"},
        {"wave", "procedural.size=2.5", "a whole number"},
        {"pattern", "procedural.blur=2", R"(needs kind = "edges")"},
        {"pattern", "camera.fov=20", "means nothing to an image"}};
    for (const auto& [preset, change, message] : cases) {
        EXPECT_THAT(errorOf(loadScene(preset), change), testing::HasSubstr(message)) << change;
    }
}

TEST(Presets, AllStartAndTakeAStep) {
    const std::unique_ptr<Device> device = openCpu();
    for (const Preset& preset : presets()) {
        Simulation simulation(loadScene(preset.name), *device);
        simulation.advanceSteps(1);
        EXPECT_GT(simulation.time(), 0) << preset.name;
    }
}

} // namespace
} // namespace spindrift::test
