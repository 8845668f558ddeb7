// The public interface, and the package that holds it.
#include "spindrift/spindrift.hpp"
#include "tests/support/command.hpp"

namespace spindrift::test {
namespace {

using testing::HasSubstr;
using Library = Command;

TEST_F(Library, ReadsTheGaugesThatTheProgramWrites) {
    ASSERT_THAT(spindrift({"run", "small.toml", "-o", "out", "--backend", "cpu"}), exitsWith(0));
    const Columns written = readCsv(path("out/gauges.csv"));
    spindrift::Run run({.scene = path("small.toml"), .backend = "cpu"});
    run.advanceTo(run.endTime());
    EXPECT_GE(run.time(), 0.1);
    const auto [name, reading] = *run.gaugesAt(0.1).begin();
    EXPECT_NEAR(reading, written.at(name).back(), 1e-7);
    const std::vector<Particle> particles = run.particles();
    ASSERT_EQ(particles.size(), 200);
    EXPECT_GT(std::ranges::max(particles, {}, [](const Particle& each) { return each.position[0]; }).position[0], 0.13);
}

TEST_F(Library, GivesTheFieldOfASceneThatWasBuiltAndNamesAFault) {
    const std::string text = lbmBox({1, 0, 1}, 0.1) + periodicFaces("xz") + "[fluid]\nvelocity = [2, 0, 0]\n";
    spindrift::Run run({.text = text, .changes = {"domain.spacing=0.125"}});
    run.step(3);
    EXPECT_EQ(run.steps(), 3);
    const std::vector<Cell> cells = run.cells();
    ASSERT_EQ(cells.size(), 64);
    EXPECT_DOUBLE_EQ(cells[9].center[2], 0.1875);
    EXPECT_NEAR(cells[9].velocity[0], 2, 1e-3);
    EXPECT_THAT([&] { spindrift::Run({.scene = "mine", .text = text + "speed = 1"}); },
                testing::ThrowsMessage<InputError>(HasSubstr(R"(mine:14: unknown key "speed")")));
}

TEST_F(Library, IsFoundByAnotherProjectOnceInstalledAndMoved) {
    const std::string build = std::filesystem::path(programPath()).parent_path();
    const auto succeed = [&](const std::vector<std::string>& line) {
        const Outcome outcome = Process(line, path("")).wait();
        EXPECT_THAT(outcome, exitsWith(0));
        return outcome.out;
    };
    succeed({"cmake", "--install", build, "--prefix", path("first")});
    std::filesystem::rename(path("first"), path("moved"));
    const std::string client = SPINDRIFT_SOURCE_DIR "/examples/client";
    succeed({"cmake", "-S", client, "-B", "client", "-G", "Ninja", "-DCMAKE_PREFIX_PATH=" + path("moved").string()});
    succeed({"cmake", "--build", "client"});
    EXPECT_THAT(succeed({"client/client"}), HasSubstr("0 s: 0.5"));
    EXPECT_THAT(succeed({"moved/bin/spindrift", "check", "dam_break"}), HasSubstr("particles"));
    EXPECT_THAT(readText(path("moved/share/man/man1/spindrift.1")), HasSubstr(R"(\-\-resume)"));
    writeFile(path("try.bash"), "source moved/share/bash-completion/completions/spindrift\n"
                                "COMP_WORDS=(spindrift run s) COMP_CWORD=2\n"
                                "_spindrift spindrift s run; echo ${COMPREPLY[*]}\n");
    EXPECT_EQ(succeed({"bash", "try.bash"}), "sloshing smoke_plume splash small.toml\n");
}

} // namespace
} // namespace spindrift::test
