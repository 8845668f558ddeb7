#include "spindrift/errors.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/command.hpp"

#include <algorithm>
#include <numbers>

namespace spindrift::test {
namespace {

std::string sharedMesh(const std::string& name) {
    return fmt::format("mesh = '{}'\n", sharedFile("meshes/" + name).string());
}

std::string room(double half, double spacing) {
    return fmt::format("[domain]\nmin = {}\nmax = {}\nspacing = {}\n", toml(glm::dvec3(-half)), toml(glm::dvec3(half)),
                       spacing);
}

/// A tenth of a metre wide, around the origin.
constexpr const char* cubeObj = "v -.05 -.05 -.05\nv .05 -.05 -.05\nv .05 .05 -.05\nv -.05 .05 -.05\n"
                                "v -.05 -.05 .05\nv .05 -.05 .05\nv .05 .05 .05\nv -.05 .05 .05\n"
                                "f 1 2 3 4\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

class MeshWalls : public LongOnBackend {
protected:
    MeshWalls() { writeFile(folder_.path() / "cube.obj", cubeObj); }

    [[nodiscard]] std::string hollowCube() const {
        return solid(
            fmt::format("name = 'cube'\nmesh = '{}'\ninside = 'fluid'\n", (folder_.path() / "cube.obj").string()));
    }

private:
    TemporaryFolder folder_;
};

TEST_P(MeshWalls, OfNoThicknessHoldStillWaterAndBearItsWeight) {
    Simulation simulation(sceneOf(room(0.1, 0.01) + fill(box(glm::dvec3(-0.05), {0.05, 0.05, 0.02})) + hollowCube() +
                                  gaugeOf("force", "solid = 'cube'\n") + gauge("pressure", {0, 0, -0.0499})),
                          device());
    simulation.advanceTo(0.4);
    const std::vector<double> readings = simulation.gauges(0.4);
    EXPECT_NEAR(readings[2] / (waterWeight * 0.07 * 0.01), -1, 0.02);
    EXPECT_NEAR(readings[3] / (waterWeight * 0.07), 1, 0.02);
    EXPECT_LT(simulation.statistics(0.4).maxSpeed / std::sqrt(gravity * 0.07), 0.01);
}

TEST_P(MeshWalls, OfNoThicknessLoseNothingWhenShakenAndTurnedOver) {
    Simulation simulation(sceneOf(room(0.2, 0.0125) + fill(box(glm::dvec3(-0.05), {0.05, 0.05, 0})) + hollowCube() +
                                  "motion = { translate = ['0.04 * sin(20 * t)^2', 0, 0], rotate = ['100 * t', '170 * "
                                  "t', 0] }\n[time]\nend = 1\n"),
                          device());
    Motion motion(simulation.scene().solids[0].motion.value(), {}, false);
    while (simulation.time() < 0.95) {
        simulation.advanceSteps(50);
        const Pose pose = motion.at(simulation.time());
        for (const ParticleState& particle : simulation.particles()) {
            const glm::dvec3 within = abs(conjugate(pose.rotation) * (particle.position - pose.shift));
            ASSERT_LT(std::max({within.x, within.y, within.z}), 0.05) << simulation.time();
        }
    }
    EXPECT_NEAR(simulation.statistics(simulation.time()).volume, 5e-4, 1e-5);
}

TEST_P(MeshWalls, OfACupHoldWhateverTheSpacing) {
    if (!std::filesystem::exists(sharedFile("meshes"))) {
        GTEST_SKIP() << "the sample meshes are absent";
    }
    for (const double spacing : {0.02, 0.01, 0.005}) {
        if (spacing < 0.02 && device().info().relativeSpeed < 5) {
            std::cout << "The finer spacings run on a graphics card.\n";
            continue;
        }
        const Bounds cavity{{-0.04, -0.04, 0.01}, {0.04, 0.04, 0.1}};
        Simulation simulation(sceneOf(room(0.12, spacing) + fill(box(cavity.low, {0.04, 0.04, 0.055})) +
                                      solid(sharedMesh("cube_cup.obj"))),
                              device());
        simulation.advanceTo(5);
        EXPECT_EQ(
            std::ranges::count_if(simulation.particles(),
                                  [&](const ParticleState& particle) { return cavity.contains(particle.position); }),
            simulation.plan().particles)
            << spacing;
    }
}

TEST_P(MeshWalls, WithHolesKeepOutAJetOnceTheyAreSolid) {
    if (!std::filesystem::exists(sharedFile("meshes"))) {
        GTEST_SKIP() << "the sample meshes are absent";
    }
    for (const std::string& mesh :
         {sharedMesh("sphereWithHole.stl") + "scale = 0.04\ntranslate = [-0.06, -0.06, -0.1]\n",
          sharedMesh("teapot.stl") + "scale = 0.003\ntranslate = [0, 0, -0.08]\n"}) {
        Simulation simulation(sceneOf(room(0.12, 0.01) + solid(mesh + "inside = 'solid'\n") +
                                      emitter(sphere({0, 0, 0.1}, 0.025), {0, 0, -1.5})),
                              device());
        simulation.advanceTo(0.25);
        EXPECT_GT(simulation.particles().size(), 500);
        for (const ParticleState& particle : simulation.particles()) {
            ASSERT_FALSE(holds(simulation.scene().solids[0].shape, particle.position));
        }
    }
}

RUN_ON(MeshWalls, usualModes());

TEST(MeshFill, HoldsItsVolumeAndAGaugeOfItsShapeFindsIt) {
    const std::string ring = "mesh = 'ring'\nscale = [0.3, -0.3, 0.4]\nrotate = [30, 0, 0]\ntranslate = [0.02, 0, 0]\n";
    const std::unique_ptr<Device> cpu = openCpu();
    Simulation simulation(sceneOf(room(0.2, 0.01) + fill(ring) + gaugeOf("volume", ring)), *cpu);
    const double volume = 2 * std::pow(std::numbers::pi * 0.15, 2) * 0.35 * 0.3 * 0.3 * 0.4;
    EXPECT_NEAR(simulation.statistics(0).volume / volume, 1, 0.01);
    EXPECT_NEAR(simulation.gauges(0)[0] / volume, 1, 0.01);
}

TEST_F(Command, ReportsEachMeshAndALikelyMistakeOfUnit) {
    writeFile(path("sheet.obj"), "v 0 0 0\nv 200 0 0\nv 0 300 10\nf 1 2 3\n");
    const std::string scene = room(0.5, 0.05) + fill(box({0, 0, 0.2}, {0.2, 0.2, 0.4})) + solid("mesh = 'sheet.obj'\n");
    writeFile(path("a.toml"), scene);
    EXPECT_THAT(spindrift({"check", "a.toml"}),
                exitsWith(2, "is 200 x 300 x 10 m, and the domain is 1 x 1 x 1 m; lengths are in metres, so if it is "
                             "in millimetres, set scale = 0.001"));
    writeFile(path("a.toml"), scene + "scale = 0.001\n");
    EXPECT_THAT(spindrift({"check", "a.toml"}).out,
                testing::HasSubstr("sheet.obj: 0.2 x 0.3 x 0.01 m, 1 triangles, 3 open edges"));
    ASSERT_THAT(spindrift({"run", "a.toml", "-o", "out", "--steps", "1"}), exitsWith(0));
    EXPECT_THAT(spindrift({"check", "out/scene.toml"}), exitsWith(0));
}

} // namespace
} // namespace spindrift::test
