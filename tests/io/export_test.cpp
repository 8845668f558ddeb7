// The exports, as VTK, USD and OpenVDB themselves read them.
#include "sim/io/export/formats.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/exports.hpp"

#include <cstring>
#include <ranges>

namespace spindrift::test {
namespace {

using testing::HasSubstr;

class Export : public ExportReading {
protected:
    void run(const std::string& text, const std::string& backend = "cpu") const {
        writeFile(path("scene.toml"), text);
        ASSERT_THAT(spindrift({"run", "scene.toml", "-o", "out", "--overwrite", "--backend", backend}), exitsWith(0));
    }
};

const std::string allFormats = "[output]\nformats = ['vtk', 'usd', 'ply']\n";

TEST_F(Export, IsCountedInTheMemoryThatCheckPrints) {
    const std::string pool = tank({1, 0.5, 0.5}, 0.0125) + fill(box({0, 0, 0}, {0.4, 0.5, 0.3}));
    for (const std::string& scene :
         {pool, flipSolver + pool, "solver = 'particles'\n" + pool, gridBox({1, 1, 1}, 0.016), lbmBox({1, 1, 1}, 0.016),
          lbmBox({1, 1, 1}, 0.016) + "z_max = { velocity = [1, 0, 0] }\n"}) {
        run(scene + "[time]\nend = 0\n[output]\nformats = ['vtk']\n");
        const std::string printed = spindrift({"check", "scene.toml", "--backend", "cpu"}).out;
        const double peak = Json::parse(readText(path("out/summary.json")))["peak_device_bytes"];
        EXPECT_NEAR(1e6 * std::stod(printed.substr(printed.find("memory") + 6)), peak, 0.1 * peak) << scene;
    }
}

TEST_F(Export, KeepsItsPrecisionInMapCoordinates) {
    const glm::dvec3 site(500000, 4000000, 0);
    const std::string scene =
        fmt::format("[domain]\nmin = {}\nmax = {}\nspacing = 0.05\n[time]\nend = 0\n", toml(site), toml(site + 1.0)) +
        fill(box(site, site + 0.3)) + solid(box(site + 0.51, site + 0.63)) + allFormats;
    run(scene);
    const Json stage = read("scene.usda");
    const std::unique_ptr<Device> cpu = openCpu();
    const std::vector<ParticleState> particles = Simulation(sceneOf(scene), *cpu).particles();
    ASSERT_EQ(particles.size(), 216);
    for (const Json& found : {read("frames/particles_00000.vtp"), stage["Particles"]}) {
        for (const ParticleState& particle : particles) {
            ASSERT_LT(distance(vectorIn(found["points"].at(particle.id)), particle.position), 1e-5);
        }
    }
    EXPECT_LT(distance(abs(vectorIn(stage["Solid0"]["points"].at(0)) - site - 0.57), glm::dvec3(0.06)), 1e-5);
    const std::string ply = readText(path("out/frames/particles_00000.ply"));
    glm::dvec3 first;
    std::memcpy(&first, ply.data() + ply.find("end_header\n") + 11, sizeof first);
    EXPECT_THAT(ply, HasSubstr("property double x"));
    EXPECT_LT(distance(first, particles[0].position), 1e-5);
}

TEST_F(Export, HoldsTheSurfaceOfADropInAVastDomain) {
    run(tank({20, 20, 5}, 0.005) + fill(sphere({3, 4, 1}, 0.06)) + "[time]\nend = 0\n[output]\nformats = ['vtk']\n");
    const Json surface = read("frames/surface_00000.vtp");
    EXPECT_NEAR(surface["volume"].get<double>() / (4.18879 * std::pow(0.06, 3)), 1, 0.05);
    EXPECT_NEAR(distance(vectorIn(surface["points"].at(0)), {3, 4, 1}), 0.06, 0.003);
}

TEST_F(Export, OfADriftingDropHoldsItsParticlesSurfaceAndSolidAtTheirTimes) {
    const std::string scene = tank({1, 0.6, 0.6}, 0.03) +
                              "[time]\nend = 0.1\nfps = 20\n[fluid]\ngravity = [0, 0, 0]\n" +
                              fill(box({0.15, 0.15, 0.15}, {0.45, 0.45, 0.45})) + "velocity = [2, 0, 0]\n" +
                              solid("name = 'a \"b\" \\ é'\n" + box({0.8, 0.1, 0.1}, {0.9, 0.2, 0.2})) +
                              "motion = { translate = [0, 0, '3 * t'], rotate = [0, 0, '900 * t'] }\n" + allFormats;
    run(scene);
    EXPECT_EQ(read("particles.pvd")[2], Json({0.1, "frames/particles_00002.vtp"}));
    EXPECT_EQ(read("surface.pvd").size(), 3);
    const Json stage = read("scene.usda", 2);
    EXPECT_EQ(Json({stage["up"], stage["metres"], stage["rate"], stage["last"]}), Json({"Z", 1, 20, 2}));

    const std::unique_ptr<Device> cpu = openCpu();
    const std::vector<ParticleState> start = Simulation(sceneOf(scene), *cpu).particles();
    ASSERT_EQ(start.size(), 1000);
    for (const Json& found :
         {read("frames/particles_00002.vtp"), stage["Particles"], read("frames/particles_00002.ply")}) {
        ASSERT_EQ(found["points"].size(), start.size());
        for (const ParticleState& particle : start) {
            ASSERT_LT(distance(vectorIn(found["points"][particle.id]), particle.position + glm::dvec3(0.2, 0, 0)),
                      1e-3);
            if (found.contains("id")) { // VTK reads no more than places and normals from PLY.
                ASSERT_EQ(found["id"][particle.id][0], particle.id);
                ASSERT_LT(distance(vectorIn(found["velocity"][particle.id]), {2, 0, 0}), 0.02);
            }
        }
    }
    EXPECT_NEAR(read("frames/particles_00002.vtp")["density"][500][0].get<double>(), 1000, 1);

    const Json surface = read("frames/surface_00002.vtp");
    EXPECT_NEAR(surface["volume"].get<double>() / 0.027, 0.92, 0.05) << "Its edges are rounded.";
    EXPECT_EQ(read("frames/surface_00002.ply")["volume"], surface["volume"]);
    EXPECT_EQ(stage["Surface"]["cells"], surface["cells"]);
    EXPECT_EQ(stage["Surface"]["points"], surface["points"]);
    EXPECT_LT(distance(vectorIn(stage["Surface"]["velocity"][7]), {2, 0, 0}), 0.02);

    EXPECT_EQ(stage["Solid0"]["label"], R"(a "b" \ é)");
    ASSERT_EQ(stage["Solid0"]["points"].size(), 8);
    for (const Json& corner : stage["Solid0"]["points"]) {
        EXPECT_LT(distance(abs(vectorIn(corner) - glm::dvec3(0.85, 0.15, 0.45)), glm::dvec3(0.05)), 1e-4);
    }
}

TEST_F(Export, OpensWithNoParticlesAndGivesEmittedOnesIdsOfTheirOwn) {
    const std::string scene = tank({0.3, 0.3, 0.4}, 0.03) + "[time]\nend = 0.1\nfps = 10\n" +
                              emitter(box({0.1, 0.1, 0.3}, {0.2, 0.2, 0.3}), {0, 0, -1}) + "start = 0.01\n" +
                              allFormats;
    for (const std::string solver : {"sph", "flip"}) {
        run(fmt::format("solver = '{}'\n{}", solver, scene));
        for (const char* file :
             {"particles_00000.vtp", "surface_00000.vtp", "particles_00000.ply", "surface_00000.ply"}) {
            EXPECT_EQ(read(std::string("frames/") + file)["points"].size(), 0) << file;
        }
        EXPECT_EQ(read("scene.usda", 0)["Particles"]["points"].size(), 0);
        const Json ids = read("frames/particles_00001.vtp")["id"];
        EXPECT_GT(ids.size(), 20);
        EXPECT_EQ(std::ranges::adjacent_find(ids, std::greater_equal()), ids.end());
    }
}

TEST_F(Export, OfAFieldHoldsEachCellsValuesAtItsPlaceOnAnyBackEnd) {
    const std::string scene =
        gridBox({0.5, 0.7, 0.9}, 0.1) + periodicFaces("xyz") +
        "[time]\nend = 0\n[fluid]\nvelocity = ['y + 10 * z', 0, 0]\n" + fill(box({0.1, 0.2, 0.3}, {0.2, 0.3, 0.4})) +
        "temperature = -7\n[output]\nformats = " + (canWriteVdb() ? "['vtk', 'vdb']\n" : "['vtk']\n");
    for (const char* backend : {"cpu", "gl", "gl-fragment"}) {
        run(scene, backend);
        const Json field = read("frames/field_00000.vti");
        ASSERT_EQ(field["points"].size(), 5 * 7 * 9);
        EXPECT_LT(distance(vectorIn(field["points"].back()), {0.45, 0.65, 0.85}), 1e-9);
        for (std::size_t cell = 0; cell < field["points"].size(); ++cell) {
            const glm::dvec3 at = vectorIn(field["points"][cell]);
            ASSERT_LT(distance(vectorIn(field["velocity"][cell]), {at.y + 10 * at.z, 0, 0}), 1e-4);
            ASSERT_NEAR(field["temperature"][cell][0].get<double>(), distance(at, {0.15, 0.25, 0.35}) < 0.01 ? -7 : 0,
                        1e-5);
        }
    }
    if (!canWriteVdb()) {
        GTEST_SKIP() << "this build has no OpenVDB";
    }
    const Json grids = read("frames/field_00000.vdb");
    ASSERT_EQ(grids["velocity"].size(), 5 * 7 * 9);
    for (const Json& voxel : grids["velocity"]) {
        ASSERT_LT(distance(vectorIn(voxel, 3), {vectorIn(voxel).y + 10 * vectorIn(voxel).z, 0, 0}), 1e-4);
    }
    const Json thickest =
        std::ranges::max(grids["density"], {}, [](const Json& voxel) { return voxel[3].get<double>(); });
    EXPECT_LT(distance(vectorIn(thickest), {0.15, 0.25, 0.35}) + std::abs(thickest[3].get<double>() - 1), 1e-6);
}

TEST_F(Export, HoldsTheChosenFieldsInAboutTheSpaceThatCheckSays) {
    run(lbmBox({2, 0, 1}, 0.01) + "x_min = { velocity = [1, 0, 0] }\nx_max = 'open'\nz_min = 'slip'\nz_max = 'slip'\n"
                                  "[time]\nend = 0.2\nfps = 100\n[lbm]\ntracers = 5000\naverage_from = 0\n"
                                  "[output]\nformats = ['vtk']\nfields = ['mean_velocity', 'particles']\n");
    const Json field = read("frames/field_00020.vti");
    EXPECT_EQ(field.size(), 3);
    EXPECT_NEAR(field["mean_velocity"][999][0].get<double>(), 1, 0.01);
    EXPECT_EQ(read("frames/particles_00020.vtp")["cells"], 5000);
    std::uintmax_t bytes = 0;
    for (const std::filesystem::directory_entry& file : std::filesystem::directory_iterator(path("out/frames"))) {
        bytes += file.file_size();
    }
    EXPECT_THAT(spindrift({"check", "scene.toml"}).out, HasSubstr(fmt::format("about {} MB", bytes / 1000000 + 1)));
}

TEST_F(Export, StaysValidWhenTheDiskFills) {
    writeFile(path("scene.toml"), tank({0.3, 0, 0.4}, 0.02) + "[time]\nend = 3\nfps = 20\n" +
                                      emitter(box({0.1, 0, 0.3}, {0.2, 0, 0.3}), {0, 0, -1}) +
                                      "[output]\nformats = ['vtk']\n");
    EXPECT_THAT(Process({"prlimit", "--fsize=5000", programPath(), "run", "scene.toml", "-o", "out"}, path("")).wait(),
                exitsWith(1, "cannot write out/frames/particles_000"));
    const Json frames = read("particles.pvd");
    ASSERT_GT(frames.size(), 2);
    EXPECT_GT(read(frames.back()[1])["cells"], 30);
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(path("out/frames"))), frames.size());
}

TEST_F(Command, RefusesAnExportThatASceneCannotGive) {
    for (const auto& [change, cause] : {std::pair("output.formats=['vdb']", R"(any of "vtk", "usd", "ply", not "vdb")"),
                                        {"output.formats='vtk'", "in brackets"},
                                        {"output.fields=['smoke']", R"(not "smoke")"},
                                        {"output={formats=['ply'], fields=['velocity']}", "needs \"particles\""}}) {
        EXPECT_THAT(spindrift({"run", "small.toml", "-o", "out", "--set", change}), exitsWith(2, cause));
    }
    EXPECT_FALSE(std::filesystem::exists(path("out")));
}

} // namespace
} // namespace spindrift::test
