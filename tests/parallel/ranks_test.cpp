// Runs under mpirun, held to those of one rank.
#include "tests/support/backends.hpp"
#include "tests/support/exports.hpp"

#include <ranges>

namespace spindrift::test {
namespace {

using Arguments = std::vector<std::string>;

// NOLINTNEXTLINE(misc-multiple-inheritance): GoogleTest adds parameters to a fixture in no other way.
class SeveralRanks : public ExportReading, public testing::WithParamInterface<std::string> {
protected:
    void SetUp() override {
        ExportReading::SetUp();
        if (!SPINDRIFT_HAS_MPI || !isInstalled("mpirun")) {
            GTEST_SKIP() << "there is no MPI";
        }
        try {
            openDevice(optionsFor(GetParam()));
        } catch (const Unavailable& reason) {
            GTEST_SKIP() << reason.what();
        }
    }

    [[nodiscard]] Outcome launch(int ranks, const Arguments& arguments) const {
        Arguments line{"mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none",
                       "-n",     std::to_string(ranks), programPath()};
        line.append_range(arguments);
        // Open MPI does not free all that it takes.
        return Process(line, path(""), {"OMPI_MCA_mpi_yield_when_idle=1", "ASAN_OPTIONS=detect_leaks=0"}).wait();
    }

    /// Of scene.toml.
    [[nodiscard]] Outcome run(int ranks, const std::string& folder, const Arguments& more = {}) const {
        Arguments arguments{"run", "scene.toml", "-o", folder, "--backend", GetParam()};
        arguments.append_range(more);
        return launch(ranks, arguments);
    }

    [[nodiscard]] Json summaryIn(const std::string& folder) const {
        return Json::parse(readText(path(folder) / "summary.json"));
    }
    [[nodiscard]] Columns tableIn(const std::string& file) const { return readCsv(path(file), {"time"}, {}); }

    /// Each column, to a share of the largest value among those of its gauge.
    void expectNear(const std::string& file, const std::string& expectedFile, double share) const {
        const Columns found = tableIn(file);
        const Columns expected = tableIn(expectedFile);
        std::map<std::string, double> largest;
        const auto gaugeOf = [](const std::string& column) { return column.substr(0, column.rfind('.')); };
        for (const auto& [name, values] : expected) {
            for (const double value : values) {
                largest[gaugeOf(name)] = std::max(largest[gaugeOf(name)], std::abs(value));
            }
        }
        for (const auto& [name, values] : expected) {
            EXPECT_THAT(found.at(name), testing::Pointwise(testing::DoubleNear(share * largest[gaugeOf(name)]), values))
                << name << " in " << file;
        }
    }

    /// CUDA has single precision alone.
    static Arguments finest() { return GetParam() == "cpu" ? Arguments{"--precision", "double"} : Arguments{}; }
    static double rounding() { return GetParam() == "cpu" ? 2e-7 : 2e-3; }
};

std::string lasting(double end, const std::string& formats = "'vtk'") {
    return fmt::format("[time]\nend = {}\nfps = {}\n[output]\ngauge_interval = {}\nformats = [{}]\n", end, 2 / end,
                       end / 8, formats);
}

std::string stirredRing(const std::string& storage) {
    return lbmBox({0.5, 0.2, 0.65}, 0.05) + periodicFaces("xz") + "[fluid]\nviscosity = 1e-3\ngravity = [0.5, 0, 1]\n" +
           "velocity = ['sin(9.666 * z)', 0, 1]\n[lbm]\ntracers = 20\nstorage = " + storage + "\n" +
           solid("name = 'ball'\n" + sphere({0.2, 0.1, 0.03}, 0.08)) + gaugeOf("force", "solid = 'ball'\n") +
           gauge("velocity", {0.4, 0.1, 0.3}) + lasting(0.6);
}

TEST_P(SeveralRanks, ALatticeIsTheSameToTheBit) {
    const std::string chimney = lbmBox({0.4, 0, 0.9}, 0.02) + "z_min = { velocity = [0.1, 0, 1] }\nz_max = 'open'\n" +
                                gauge("pressure", {0.2, 0, 0.45}) + lasting(0.2);
    for (const std::string& scene : {windyTunnel() + lasting(0.15), stirredRing("16"), stirredRing("32"), chimney}) {
        SCOPED_TRACE(scene);
        writeFile(path("scene.toml"), scene);
        ASSERT_THAT(run(1, "one", {"--overwrite"}), exitsWith(0));
        ASSERT_GT(summaryIn("one")["steps"], 100);
        for (const int ranks : {2, 3}) {
            ASSERT_THAT(run(ranks, "out", {"--overwrite"}), exitsWith(0));
            EXPECT_TRUE(read("frames/field_00002.pvti") == read("../one/frames/field_00002.vti"));
            EXPECT_EQ(readText(path("out/stats.csv")), readText(path("one/stats.csv")));
            expectNear("out/gauges.csv", "one/gauges.csv", 1e-4);
            const std::vector<int> cells = summaryIn("out")["cells_per_rank"];
            EXPECT_EQ(std::ssize(cells), ranks);
            EXPECT_EQ(std::ranges::fold_left(cells, 0, std::plus()), summaryIn("one")["cells"]);
        }
    }
}

TEST_P(SeveralRanks, ALatticeGoesOnToTheBitOnOtherNumbersOfThem) {
    for (const std::string& scene : {windyTunnel() + lasting(0.15), stirredRing("16")}) {
        writeFile(path("scene.toml"), scene);
        const Arguments bare{"--set", "lbm.tracers=0"}; // Tracers agree only to rounding.
        const auto leg = [&](int ranks, const std::string& folder, Arguments more) {
            more.append_range(bare);
            ASSERT_THAT(run(ranks, folder, more), exitsWith(0));
        };
        leg(1, "one", {"--overwrite"});
        leg(3, "out", {"--overwrite", "--steps", "21"});
        leg(1, "out", {"--resume", "--steps", "50"});
        leg(2, "out", {"--resume", "--steps", "90"});
        leg(3, "out", {"--resume"});
        EXPECT_EQ(summaryIn("out")["first_step"], 90);
        EXPECT_EQ(summaryIn("out")["state_hash"], summaryIn("one")["state_hash"]);
        for (const Json& entry : read("field.pvd")) {
            EXPECT_TRUE(std::filesystem::exists(path("out") / entry[1].get<std::string>())) << entry;
        }
    }
}

/// Everything that the solver has, across the borders of two and of three ranks.
std::string crowdedFlume() {
    return tank({0.8, 0.12, 0.3}, 0.02) + "x_max = { beach = 0.1 }\n" + fill(box({0.04, 0, 0}, {0.8, 0.12, 0.09})) +
           "velocity = ['0.5', 0, 'x - 0.4']\n" + solid(box({0, 0, 0}, {0.04, 0.12, 0.2})) +
           "motion = { translate = ['0.02 * sin(10 * t)', 0, 0] }\n" + solid(box({0.2, 0, 0.05}, {0.35, 0.12, 0.15})) +
           solid("name = 'ball'\n" + sphere({0.421, 0.061, 0.093}, 0.04) + "density = 600\n") +
           emitter(box({0.5, 0.04, 0.12}, {0.6, 0.08, 0.12}), {0, 0, -1}) + "[[drain]]\n" +
           box({0.7, 0, 0}, {0.72, 0.02, 0.02}) + gaugeOf("force", "solid = 'ball'\n") +
           gaugeOf("position", "solid = 'ball'\n") + gauge("height", {0.48, 0.06, 0}) +
           gauge("pressure", {0.42, 0.06, 0}) + gaugeOf("volume", box({0.3, 0, 0}, {0.6, 0.12, 0.2}));
}

/// Where each particle is, by its id.
std::map<int, glm::dvec3> placesIn(const Json& particles) {
    std::map<int, glm::dvec3> places;
    for (std::size_t index = 0; index < particles["points"].size(); ++index) {
        EXPECT_TRUE(places.emplace(particles["id"][index][0], vectorIn(particles["points"][index])).second);
    }
    return places;
}

void expectSamePlaces(const Json& found, const Json& expected, double tolerance) {
    const std::map<int, glm::dvec3> places = placesIn(found);
    ASSERT_EQ(places.size(), expected["points"].size());
    for (const auto& [id, place] : placesIn(expected)) {
        ASSERT_LT(distance(places.at(id), place), tolerance) << id;
    }
}

TEST_P(SeveralRanks, ALiquidAgreesToRounding) {
    const std::string ring = tank({0.6, 0, 0.2}, 0.01) + periodicFaces("x") + "[fluid]\nsurface_tension = 0.07\n" +
                             fill(box({0, 0, 0}, {0.6, 0, 0.05})) + "velocity = [1, 0, 'sin(10.47 * x)']\n" +
                             gauge("velocity", {0.001, 0, 0.02});
    for (const std::string& scene : {crowdedFlume(), ring}) {
        writeFile(path("scene.toml"), scene + lasting(0.03));
        Arguments more = finest();
        more.emplace_back("--overwrite");
        ASSERT_THAT(run(1, "one", more), exitsWith(0));
        for (const int ranks : {2, 3}) {
            ASSERT_THAT(run(ranks, "out", more), exitsWith(0));
            expectSamePlaces(read("frames/particles_00002.pvtp"), read("../one/frames/particles_00002.vtp"),
                             0.1 * rounding() + 1e-7);
            expectNear("out/gauges.csv", "one/gauges.csv", rounding());
            expectNear("out/stats.csv", "one/stats.csv", rounding());
        }
    }
}

TEST_P(SeveralRanks, ALiquidGoesOnToTheBitOnAsManyAndToRoundingOnOthers) {
    writeFile(path("scene.toml"), crowdedFlume() + lasting(0.03));
    const auto leg = [&](int ranks, const std::string& folder, Arguments more) {
        more.append_range(finest());
        ASSERT_THAT(run(ranks, folder, more), exitsWith(0));
    };
    leg(3, "whole", {});
    leg(3, "again", {"--steps", "17"});
    leg(3, "again", {"--resume"});
    EXPECT_EQ(summaryIn("again")["state_hash"], summaryIn("whole")["state_hash"]);
    leg(2, "out", {"--steps", "9"});
    leg(1, "out", {"--resume", "--steps", "18"});
    leg(3, "out", {"--resume", "--steps", "27"});
    leg(2, "out", {"--resume"});
    expectSamePlaces(read("frames/particles_00002.pvtp"), read("../whole/frames/particles_00002.pvtp"),
                     0.1 * rounding() + 1e-7);
    expectNear("out/gauges.csv", "whole/gauges.csv", rounding());
    EXPECT_THAT(spindrift({"record", "scene.toml", "--from", "again", "-o", "film", "--size", "64x48", "--precision",
                           GetParam() == "cpu" ? "double" : "single"}),
                exitsWith(0, "1 frame"));
}

TEST_P(SeveralRanks, ALiquidsSurfaceAndStageAreThoseOfOne) {
    writeFile(path("scene.toml"), crowdedFlume() + lasting(0.01, "'vtk', 'usd'"));
    ASSERT_THAT(run(1, "one"), exitsWith(0));
    ASSERT_THAT(run(2, "out"), exitsWith(0));
    EXPECT_EQ(read("surface.pvd")[2], Json({0.01, "frames/surface_00002.pvtp"}));
    const Json surface = read("frames/surface_00002.pvtp");
    const Json whole = read("../one/frames/surface_00002.vtp");
    EXPECT_EQ(surface["cells"], whole["cells"]);
    EXPECT_NEAR(surface["volume"].get<double>() / whole["volume"].get<double>(), 1, 1e-4);
    const Json stage = read("scene.usda", 2);
    EXPECT_EQ(stage["World_r0/Particles"]["id"].size() + stage["World_r1/Particles"]["id"].size(),
              summaryIn("one")["particles"]);
    EXPECT_TRUE(stage.contains("World_r0/Solid2") && !stage.contains("World_r1/Solid2"));
    EXPECT_THAT(run(3, "out", {"--resume"}), exitsWith(2, "go on with 2"));
}

TEST_P(SeveralRanks, ADamBreakLosesNoParticleAndStaysBalancedAsABodyCrossesTheBorders) {
    writeFile(path("scene.toml"), tank({1.2, 0, 0.5}, 0.01) + fill(box({0, 0, 0}, {0.6, 0, 0.2})) +
                                      "velocity = ['15 * (z - 0.1)', 0, 0]\n" +
                                      solid("name = 'log'\n" + sphere({0.1, 0, 0.2}, 0.04) + "density = 400\n") +
                                      gaugeOf("position", "solid = 'log'\n") + lasting(1.6));
    for (const int ranks : {2, 3}) {
        ASSERT_THAT(run(ranks, "out", {"--overwrite"}), exitsWith(0));
        const Json first = read("frames/particles_00000.pvtp");
        EXPECT_TRUE(std::ranges::equal(placesIn(read("frames/particles_00002.pvtp")) | std::views::keys,
                                       placesIn(first) | std::views::keys));
        const double share = static_cast<double>(first["points"].size()) / ranks;
        EXPECT_THAT(summaryIn("out")["particles_per_rank"].get<std::vector<double>>(),
                    testing::Each(testing::DoubleNear(share, 0.05 * share)));

        // The surface carries it past the borders, which are at a third and at half of the particles.
        const std::vector<double> path = tableIn("out/gauges.csv").at("position.x");
        const auto shareLeftOf = [&](std::size_t frame) {
            const std::map<int, glm::dvec3> places = placesIn(read(fmt::format("frames/particles_{:05}.pvtp", frame)));
            const auto left =
                std::ranges::count_if(places, [&](const auto& each) { return each.second.x < path[4 * frame]; });
            return static_cast<double>(left) / static_cast<double>(places.size());
        };
        EXPECT_LT(shareLeftOf(0), 0.25);
        EXPECT_GT(shareLeftOf(1), 0.53);
    }
}

MATCHER_P2(failsOnceWith, status, message, "") {
    return arg.status == status && arg.err.contains(message) &&
           arg.err.find("spindrift: ") == arg.err.rfind("spindrift: ");
}

TEST_P(SeveralRanks, AnErrorOnOneEndsAllWithOneMessageAndLeavesTheCheckpointWhole) {
    writeFile(path("scene.toml"), stirredRing("16"));
    ASSERT_THAT(run(3, "whole"), exitsWith(0));
    ASSERT_THAT(run(3, "out", {"--steps", "30"}), exitsWith(0));
    std::filesystem::create_directories(path("out/checkpoint.2.1.piece/in the way"));
    EXPECT_THAT(run(3, "out", {"--resume"}), failsOnceWith(1, "cannot write out/checkpoint.2.1.piece"));
    std::filesystem::remove_all(path("out/checkpoint.2.1.piece"));

    std::filesystem::copy(path("out/checkpoint.1.2.piece"), path("kept"));
    std::filesystem::copy(path("whole/checkpoint.1.2.piece"), path("out"),
                          std::filesystem::copy_options::overwrite_existing);
    EXPECT_THAT(run(3, "out", {"--resume"}), failsOnceWith(2, "checkpoint.1.2.piece is a piece of another checkpoint"));
    std::filesystem::rename(path("kept"), path("out/checkpoint.1.2.piece"));

    ASSERT_THAT(run(3, "out", {"--resume"}), exitsWith(0, "Going on from step 30"));
    EXPECT_EQ(summaryIn("out")["state_hash"], summaryIn("whole")["state_hash"]);
    EXPECT_FALSE(std::filesystem::exists(path("out/checkpoint.1.0.piece")));
}

TEST_P(SeveralRanks, WhatCannotBeSharedIsRefusedOnce) {
    writeFile(path("scene.toml"), readText(path("small.toml")));
    for (const auto& [more, cause] : std::vector<std::pair<Arguments, std::string>>{
             {{"--set", "solver='flip'"}, "the flip solver runs on one rank, not 3"},
             {{"--set", "domain.spacing=0.03"}, "use at most 2"},
             {{"--set", "time.ends=1"}, "unknown key"}}) {
        EXPECT_THAT(run(3, "out", more), failsOnceWith(2, cause));
    }
    EXPECT_THAT(launch(2, {"record", "scene.toml", "-o", "out"}), failsOnceWith(2, "record takes one rank"));
    EXPECT_THAT(launch(2, {"run", "scene.toml", "-o", "out", "--backend", "gl"}), failsOnceWith(2, "not gl"));
    EXPECT_FALSE(std::filesystem::exists(path("out")));
    EXPECT_THAT(run(3, "out", {"--set", "sph.cfl=5"}), failsOnceWith(1, "blew up"));
}

INSTANTIATE_TEST_SUITE_P(On, SeveralRanks, testing::Values("cpu", "cuda"), [](const auto& each) { return each.param; });

} // namespace
} // namespace spindrift::test
