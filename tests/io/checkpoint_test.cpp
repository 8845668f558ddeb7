#include "sim/io/checkpoint.hpp"
#include "spindrift/errors.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/command.hpp"

#include <nlohmann/json.hpp>

#include <csignal>
#include <random>

namespace spindrift::test {
namespace {

using testing::HasSubstr;
using Arguments = std::vector<std::string>;

const std::filesystem::path stored = SPINDRIFT_SOURCE_DIR "/tests/io/stored";
const Arguments solvers{"sph", "flip", "grid", "lbm", "particles", "procedural"};

class Resume : public Command {
protected:
    static Arguments running(const std::string& scene, const std::string& folder, const Arguments& more = {}) {
        Arguments arguments{"run", scene, "-o", folder};
        arguments.append_range(more);
        return arguments;
    }

    [[nodiscard]] nlohmann::json summaryIn(const std::string& folder) const {
        return nlohmann::json::parse(readText(path(folder) / "summary.json"));
    }

    /// All but the summary, of which the hash.
    [[nodiscard]] std::map<std::string, std::string> contentsOf(const std::string& folder) const {
        std::map<std::string, std::string> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(path(folder))) {
            if (entry.is_regular_file()) {
                files[entry.path().lexically_relative(path(folder))] = readText(entry.path());
            }
        }
        files["summary.json"] = summaryIn(folder)["state_hash"];
        files.erase("scene.toml");
        files.erase("checkpoint");
        return files;
    }

    void expectSame(const std::string& folder, const std::string& unbroken) const {
        const std::map<std::string, std::string> found = contentsOf(folder);
        const std::map<std::string, std::string> expected = contentsOf(unbroken);
        ASSERT_EQ(found.size(), expected.size());
        for (const auto& [name, bytes] : expected) {
            ASSERT_TRUE(found.contains(name) && found.at(name) == bytes) << name;
        }
    }
};

TEST_F(Resume, GoesOnToTheBitUnderEverySolver) {
    for (const std::string& solver : solvers) {
        SCOPED_TRACE(solver);
        const std::string scene = stored / (solver + ".toml");
        ASSERT_THAT(spindrift(running(scene, solver + "-whole")), exitsWith(0));
        ASSERT_THAT(spindrift(running(scene, solver, {"--steps", "5"})), exitsWith(0));
        ASSERT_THAT(spindrift(running(scene, solver, {"--resume"})), exitsWith(0, "Going on from step 5"));
        EXPECT_EQ(summaryIn(solver)["first_step"], 5);
        expectSame(solver, solver + "-whole");
    }
}

TEST_F(Resume, SurvivesFiftyKills) {
    writeFile(path("busy.toml"), tank({0.32, 0, 0.3}, 0.01) + fill(box({0.04, 0, 0}, {0.32, 0, 0.08})) +
                                     solid("name = 'paddle'\n" + box({0, 0, 0}, {0.04, 0, 0.2})) +
                                     "motion = { translate = ['0.02 * sin(10 * t)', 0, 0] }\n" +
                                     emitter(box({0.2, 0, 0.2}, {0.24, 0, 0.2}), {0, 0, -0.5}) +
                                     gaugeOf("force", "solid = 'paddle'\n") +
                                     "[time]\nend = 0.12\nfps = 100\n[output]\ngauge_interval = 0.001\nformats = "
                                     "['vtk', 'usd']\ncheckpoint_interval = 0.02\n");
    const auto began = std::chrono::steady_clock::now();
    ASSERT_THAT(spindrift(running("busy.toml", "whole")), exitsWith(0));
    const auto length = std::chrono::steady_clock::now() - began;
    std::mt19937 random(3);
    int resumed = 0;
    for (int kill = 0; kill < 50; ++kill) {
        const std::string folder = "killed" + std::to_string(kill);
        const std::unique_ptr<Process> process = start(running("busy.toml", folder));
        std::this_thread::sleep_for(length * (random() % 1000) / 1000);
        process->signal(SIGKILL);
        process->wait();
        ASSERT_THAT(spindrift(running("busy.toml", folder, {"--resume"})), exitsWith(0));
        expectSame(folder, "whole");
        resumed += summaryIn(folder)["first_step"] > 0 ? 1 : 0;
    }
    EXPECT_GT(resumed, 0);
}

TEST_F(Resume, GoesOnAfterASignalAndKeepsASecondRunOut) {
    const std::unique_ptr<Process> process = start(running("small.toml", "out", {"--set", "time.end=1000"}));
    waitUntil([&] {
        return std::filesystem::exists(path("out/stats.csv")) && readText(path("out/stats.csv")).contains("\n0.02,");
    });
    EXPECT_THAT(spindrift(running("small.toml", "out", {"--overwrite"})), exitsWith(2, "another run is writing"));
    process->signal(SIGTERM);
    EXPECT_THAT(process->wait(), exitsWith(128 + SIGTERM));
    const int steps = summaryIn("out")["steps"];
    EXPECT_THAT(spindrift(running("out/scene.toml", "out", {"--resume", "--steps", std::to_string(steps + 9)})),
                exitsWith(0, "Ran 9 steps"));
}

TEST_F(Resume, GoesOnToALaterEndAndOnOtherBackEnds) {
    ASSERT_THAT(spindrift(running("small.toml", "whole", {"--set", "time.end=0.2", "--set", "time.horizon=0.1"})),
                exitsWith(0));
    ASSERT_THAT(spindrift(running("small.toml", "out")), exitsWith(0));
    ASSERT_THAT(spindrift(running("small.toml", "out", {"--resume", "--set", "time.end=0.2"})), exitsWith(0));
    expectSame("out", "whole");
    for (const std::string& solver : solvers) {
        const std::string scene = stored / (solver + ".toml");
        ASSERT_THAT(spindrift(running(scene, solver, {"--steps", "2", "--backend", "gl"})), exitsWith(0));
        ASSERT_THAT(spindrift(running(scene, solver, {"--steps", "4", "--resume", "--backend", "cpu"})),
                    exitsWith(0, "Ran 2"));
        ASSERT_THAT(spindrift(running(scene, solver, {"--steps", "6", "--resume", "--backend", "gl-fragment"})),
                    exitsWith(0, "Ran 2"));
    }
}

TEST_F(Resume, RefusesWhatHasChangedAndTouchesNothing) {
    writeFile(path("lift.csv"), "t,z\n0,0\n1,0.1\n");
    writeFile(path("small.toml"),
              readText(path("small.toml")) + solid(sphere({0.4, 0, 0.1}, 0.03)) + "motion = { table = 'lift.csv' }\n");
    ASSERT_THAT(spindrift(running("small.toml", "out", {"--steps", "20"})), exitsWith(0));
    const auto before = contentsOf("out");
    for (const auto& [more, cause] : std::vector<std::pair<Arguments, std::string>>{
             {{"--set", "fluid.viscosity=0.5"}, "fluid was not given, and is given"},
             {{"--set", "domain.max=[0.6, 0, 0.5]"}, "domain.max.2 was 0.3"},
             {{"--set", "time.fps=10"}, "time.fps was 50, and is 10"},
             {{"--set", "time.end=0"}, "past time.end"},
             {{"--precision", "double"}, "needs --precision single"}}) {
        Arguments arguments = running("small.toml", "out", more);
        arguments.emplace_back("--resume");
        EXPECT_THAT(spindrift(arguments), exitsWith(2, cause));
    }
    writeFile(path("lift.csv"), "t,z\n0,0\n1,0.2\n");
    EXPECT_THAT(spindrift(running("small.toml", "out", {"--resume"})), exitsWith(2, "solid.0.motion.table was"));
    std::filesystem::remove(path("out/checkpoint"));
    EXPECT_THAT(spindrift(running("small.toml", "out", {"--resume"})), exitsWith(2, "no checkpoint"));
    EXPECT_EQ(contentsOf("out"), before);
}

TEST_F(Resume, RefusesACheckpointThatIsCutOrChangedAnywhere) {
    const std::string whole = readText(stored / "particles.checkpoint");
    const auto refused = testing::ThrowsMessage<InputError>(HasSubstr("bad checkpoint"));
    for (std::size_t place = 0; place < whole.size(); ++place) {
        std::string changed = whole;
        changed[place] ^= 0x10;
        for (const std::string& bytes : {whole.substr(0, place), changed}) {
            writeFile(path("bad checkpoint"), bytes);
            ASSERT_THAT([&] { readCheckpoint(path("bad checkpoint")); }, refused) << place;
        }
    }
}

TEST_F(Resume, LetsARecordingStartThere) {
    ASSERT_THAT(spindrift(running("small.toml", "out", {"--set", "time.end=0.05"})), exitsWith(0));
    const Arguments recording{"record", "small.toml", "--size", "99x50", "--set", "look.max_speed=1", "-o"};
    for (const Arguments& more : {Arguments{"all"}, Arguments{"rest", "--from", "out"}}) {
        Arguments arguments = recording;
        arguments.append_range(more);
        ASSERT_THAT(spindrift(arguments), exitsWith(0, more.size() == 1 ? "6 frames" : "3 frames"));
    }
    EXPECT_EQ(readText(path("rest/frame_00002.png")), readText(path("all/frame_00005.png")));
}

TEST_F(Resume, OverwritingRemovesOnlyWhatARunWrites) {
    ASSERT_THAT(spindrift(running("small.toml", "out", {"--set", "output.formats=['vtk', 'usd', 'ply']"})),
                exitsWith(0));
    writeFile(path("out/frames/particles_best.vtp"), "mine");
    writeFile(path("out/notes.pvd"), "mine");
    ASSERT_THAT(spindrift(running("small.toml", "out", {"--overwrite", "--set", "output.checkpoints=false"})),
                exitsWith(0));
    EXPECT_THAT(contentsOf("out"), testing::ElementsAre(testing::Key("frames/particles_best.vtp"),
                                                        testing::Key("gauges.csv"), testing::Key("notes.pvd"),
                                                        testing::Key("stats.csv"), testing::Key("summary.json")));
    EXPECT_FALSE(std::filesystem::exists(path("out/checkpoint")));
}

// Each was written at step 5 in format 1, and must never be written again.
TEST(StoredCheckpoint, OfEachSolverGoesOnAsARunFromTheStartDoes) {
    const std::unique_ptr<Device> cpu = openCpu();
    for (const std::string& solver : solvers) {
        const Checkpoint checkpoint = readCheckpoint(stored / (solver + ".checkpoint"));
        Simulation resumed(sceneAfter(checkpoint, stored / (solver + ".toml"), {}, Precision::Single), *cpu);
        Simulation whole(resumed.scene(), *cpu);
        resumed.restore(*checkpoint.state);
        EXPECT_EQ(resumed.steps(), 5) << solver;
        const double end = whole.scene().end;
        resumed.advanceTo(end);
        whole.advanceTo(end);
        const double energy = whole.statistics(end).kineticEnergy;
        EXPECT_NEAR(resumed.statistics(end).kineticEnergy, energy, 0.01 * energy) << solver;
        EXPECT_EQ(resumed.statistics(end).particles, whole.statistics(end).particles) << solver;
    }
}

} // namespace
} // namespace spindrift::test
