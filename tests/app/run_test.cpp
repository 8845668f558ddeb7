#include "tests/support/command.hpp"

#include <nlohmann/json.hpp>

#include <csignal>

namespace spindrift::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Run : public Command {
protected:
    [[nodiscard]] nlohmann::json summaryOf(const std::string& folder) const {
        return nlohmann::json::parse(readText(path(folder) / "summary.json"));
    }
};

TEST_F(Run, WritesRowsAtExactTimesFromZeroToTheEnd) {
    ASSERT_THAT(spindrift({"run", "small.toml", "-o", "a/b", "--set", "time.end=0.3", "--set",
                           "output.gauge_interval=0.1", "--set", "gauge.0.name='H'"}),
                exitsWith(0));
    auto gauges = readCsv(path("a/b/gauges.csv"));
    EXPECT_THAT(gauges["time"], ElementsAre(0, 0.1, 0.2, 0.3));
    EXPECT_NEAR(gauges["H"].at(0), 0.2, 1e-3);
    auto statistics = readCsv(path("a/b/stats.csv"));
    EXPECT_EQ(statistics["time"].size(), 16);
    EXPECT_THAT(statistics["particles"], testing::Each(200));
    EXPECT_THAT(statistics["volume"], testing::Each(testing::DoubleNear(0.02, 1e-4)));
    EXPECT_EQ(summaryOf("a/b")["simulated_time"], 0.3);
    EXPECT_EQ(summaryOf("a/b")["steps"], statistics["steps"].back());
}

TEST_F(Run, HasOneHashAtAnyFrameRateAndFromItsOwnRecord) {
    ASSERT_THAT(spindrift({"run", "small.toml", "-o", "a"}), exitsWith(0));
    ASSERT_THAT(spindrift({"run", "small.toml", "-o", "b", "--set", "time.fps=7", "--threads", "1"}), exitsWith(0));
    ASSERT_THAT(spindrift({"run", "a/scene.toml", "-o", "c", "--set", "time.fps=99991"}), exitsWith(0));
    ASSERT_THAT(spindrift({"run", "small.toml", "-o", "d", "--steps", "5"}), exitsWith(0));
    EXPECT_EQ(summaryOf("a")["state_hash"], summaryOf("b")["state_hash"]);
    EXPECT_EQ(summaryOf("a")["state_hash"], summaryOf("c")["state_hash"]);
    EXPECT_NE(summaryOf("a")["state_hash"], summaryOf("d")["state_hash"]);
    EXPECT_EQ(summaryOf("d")["steps"], 5);
}

TEST_F(Run, LeavesAnEarlierRunAloneUnlessToldAndOtherFilesAlways) {
    ASSERT_THAT(spindrift({"run", "small.toml", "-o", "a"}), exitsWith(0));
    writeFile(path("a/notes.txt"), "mine");
    const std::string first = readText(path("a/stats.csv"));
    EXPECT_THAT(spindrift({"run", "small.toml", "-o", "a", "--steps", "1"}), exitsWith(2, "--overwrite"));
    EXPECT_THAT(spindrift({"run", "small.toml", "-o", "a", "--overwrite", "--set", "time.end=-1"}), exitsWith(2));
    EXPECT_THAT(spindrift({"run", "a/scene.toml", "-o", "a", "--overwrite"}), exitsWith(2, "would be replaced"));
    EXPECT_EQ(readText(path("a/stats.csv")), first);
    EXPECT_THAT(spindrift({"run", "small.toml", "-o", "a", "--steps", "1", "--overwrite"}), exitsWith(0));
    EXPECT_NE(readText(path("a/stats.csv")), first);
    EXPECT_EQ(readText(path("a/notes.txt")), "mine");
}

TEST_F(Run, WritesNothingOnBadInput) {
    EXPECT_THAT(spindrift({"run", "dambreak", "-o", "a"}), exitsWith(2, R"(did you mean "dam_break")"));
    EXPECT_THAT(spindrift({"run", "small.toml", "-o", "a", "--backend", "metal"}),
                exitsWith(2, "no back end is called"));
    EXPECT_THAT(spindrift({"run", "small.toml", "-o", "a", "--backend", "cuda", "--precision", "double"}),
                exitsWith(2, "needs the cpu"));
    EXPECT_THAT(spindrift({"run", "small.toml", "-o", "a", "--threads", "0"}), exitsWith(2, "--threads"));
    EXPECT_THAT(spindrift({"run", "small.toml"}), exitsWith(2, "--output"));
    EXPECT_FALSE(std::filesystem::exists(path("a")));
}

TEST_F(Run, StopsAtABlowUpWithItsStepAndPlaceAndKeepsFiniteRows) {
    const Outcome outcome = spindrift({"run", "small.toml", "-o", "a", "--set", "sph.cfl=3", "--set", "time.fps=1000"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::ContainsRegex(R"(blew up at step [0-9]+ .*, at \[)"));
    EXPECT_THAT(readCsv(path("a/stats.csv"))["max_speed"],
                testing::AllOf(testing::SizeIs(testing::Gt(1)), testing::Each(testing::Lt(20))));
}

TEST_F(Run, KeepsGaugeNamesAsText) {
    ASSERT_THAT(spindrift({"run", "small.toml", "-o", "a", "--set", R"(gauge.0.name='=1+1, "é"')"}), exitsWith(0));
    EXPECT_THAT(readText(path("a/gauges.csv")), testing::StartsWith("time,\"'=1+1, \"\"é\"\"\"\n"));
}

TEST_F(Run, ShowsProgressAndEndsCleanlyOnASignal) {
    const std::unique_ptr<Process> process = start({"run", "small.toml", "-o", "a", "--set", "time.end=9999"});
    waitUntil([&] { return process->errors().contains("steps/s"); });
    process->signal(SIGTERM);
    EXPECT_THAT(process->wait(), exitsWith(128 + SIGTERM, " left"));
    EXPECT_GT(summaryOf("a")["steps"], 0);
}

TEST_F(Run, FallsBackOnlyWhenTheBackEndIsNotNamed) {
    EXPECT_THAT(spindrift({"run", "small.toml", "-o", "a"}, {"CUDA_VISIBLE_DEVICES="}), exitsWith(0, "not cuda: "));
    EXPECT_THAT(spindrift({"run", "small.toml", "-o", "b", "--backend", "cuda"}, {"CUDA_VISIBLE_DEVICES="}),
                exitsWith(1, "cuda back end is unavailable"));
}

TEST_F(Command, CheckScenesDevicesAndNewDescribeWhatThereIs) {
    EXPECT_THAT(spindrift({"check", "small.toml"}).out,
                testing::AllOf(HasSubstr("200 particles"), HasSubstr("memory"), HasSubstr("time step")));
    EXPECT_THAT(spindrift({"scenes"}).out, HasSubstr("dam_break"));
    EXPECT_THAT(spindrift({"devices"}).out,
                testing::AllOf(HasSubstr("cuda"), HasSubstr("cpu"), HasSubstr("auto takes")));
    ASSERT_THAT(spindrift({"new", "dam_break", "mine.toml"}), exitsWith(0));
    EXPECT_THAT(spindrift({"check", "mine.toml"}).out, HasSubstr("chosen for this device"));
    EXPECT_THAT(spindrift({"new", "dam_break", "small.toml"}), exitsWith(2, "exists"));
}

TEST_F(Command, BenchPrintsItsFiguresAsJson) {
    const nlohmann::json result =
        nlohmann::json::parse(spindrift({"bench", "sph-cpu", "--json", "--steps", "2"}).out).at(0);
    EXPECT_EQ(result["case"], "sph-cpu");
    EXPECT_EQ(result["backend"], "cpu");
    EXPECT_EQ(result["steps"], 2);
    EXPECT_NEAR(result["size"].get<double>(), 0.4 * 0.67 * 0.3 / std::pow(0.0085, 3), 2000);
    EXPECT_TRUE(result["ms_per_step"].is_number() && result["peak_device_bytes"].is_number() &&
                result["device"].is_string());
    EXPECT_THAT(spindrift({"bench", "sph"}), exitsWith(2, "sph-3m"));
}

} // namespace
} // namespace spindrift::test
