#include "spindrift/errors.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scenes.hpp"

#include <random>
#include <regex>

namespace spindrift::test {
namespace {

using testing::HasSubstr;

/// Nine lines.
std::string sound() {
    return tank({1, 1, 1}, 0.1) + fill(box({0, 0, 0}, {1, 1, 0.5}));
}

std::string errorIn(const std::string& text, const std::vector<std::string>& overrides = {}) {
    try {
        const Scene scene = sceneOf(text, overrides);
        makeSolver(scene, *openCpu());
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

TEST(SceneErrors, GiveTheFileTheLineAndTheNearestKey) {
    EXPECT_EQ(errorIn(sound() + "[fluid]\nviscocity = 1\n"),
              R"(test.toml:11: unknown key "viscocity" in [fluid]; did you mean "viscosity"?)");
}

TEST(SceneErrors, NameTheCauseOfEachBadAddition) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"[fluid]\ndensity = \"1000\"", "11: \"density\" in [fluid] must be a number"},
        {"[fluid]\ndensity = nan", "11: \"density\" in [fluid] must be from"},
        {"[fluid]\nviscosity = -1", "11: \"viscosity\""},
        {"[fluid]\ngravity = [0, -9.81]", "must be three numbers"},
        {"[time]\nend = 0,5", "test.toml:11:"},
        {"[time]\nfps = 0", "11: \"fps\""},
        {"[time]\nend = 1e9", "frames or gauge rows"},
        {"velocity = [\"2*q\", 0, 0]", "faulty formula \"2*q\""},
        {"velocity = [\"0,5\", 0, 0]", "write decimals with a point"},
        {"velocity = [\"sqrt(-1)\", 0, 0]", "8: the velocity of [[fill]]"},
        {"[solid]\nname = \"a\"", "[[solid]], with double brackets"},
        {"[[solid]]\nname = \"a\"", "10: [[solid]] needs exactly one shape"},
        {solid(sphere({500, 500, 500}, 10)), "lengths are in metres"},
        {solid(box({0.5, 0, 0}, {0.4, 1, 1})), "must not be less than"},
        {solid(box({0, 0, 0}, {1, 1, 1})), "inside a solid"},
        {gauge("speed", {0, 0, 0}), R"(must be "height" or "pressure")"},
        {gauge("pressure", {2, 0, 0}), "is outside the domain"},
        {gauge("height", {0, 0, 0}) + gauge("height", {0, 0, 0}), "already in use"},
        {solid(sphere({0.5, 0.5, 0.5}, 0.3)) + gauge("pressure", {0.5, 0.5, 0.5}), "put it on the surface"},
        {solid(box({0.5, 0, 0}, {0.5, 1, 1})) + gauge("pressure", {0.5, 0.5, 0.2}), "has two sides"}};
    for (const auto& [addition, message] : cases) {
        EXPECT_THAT(errorIn(sound() + addition), HasSubstr(message));
    }
}

TEST(SceneErrors, NameTheOverrideAtFault) {
    EXPECT_THAT(errorIn(sound(), {"domain.spaceing=1"}),
                HasSubstr(R"(--set domain.spaceing=1: unknown key "spaceing")"));
    EXPECT_THAT(errorIn(sound(), {"solver=sph"}), HasSubstr("with text in quotes"));
    EXPECT_THAT(errorIn(sound(), {"fill.1.velocity=[0,0,0]"}), HasSubstr("which of the 1 tables"));
    EXPECT_THAT(errorIn(sound(), {"domain.spacing=5"}), HasSubstr("is 5 m, but the domain is 1 m"));
}

TEST(SceneErrors, RefuseWhatCannotFitAndSayWhatWould) {
    const std::string error = errorIn(sound(), {"domain.spacing=1e-5"});
    std::smatch match;
    ASSERT_TRUE(std::regex_search(error, match, std::regex("5e\\+14 particles need .* spacing = (.*) would fit")))
        << error;
    EXPECT_GT(std::stod(match[1]), 5e-4);
}

TEST(SceneErrors, RefuseAbsurdNesting) {
    std::string key = "a";
    for (int depth = 0; depth < 9999; ++depth) {
        key += ".a";
    }
    EXPECT_THAT(errorIn(key + " = 1\n" + sound()), HasSubstr("unknown key"));
    EXPECT_THAT(errorIn(key + "." + key + " = 1\n"), HasSubstr("at most"));
    EXPECT_THAT(errorIn("a = " + std::string(100000, '[')), HasSubstr("test.toml:1"));
}

TEST(SceneErrors, AreAllThatADamagedFileCauses) {
    std::mt19937 random(11);
    const std::string_view letters = "0123456789.,-e[]{}=\"\n #";
    int refused = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        std::string text = splash();
        text[random() % text.size()] = letters[random() % letters.size()];
        try {
            EXPECT_GT(sceneOf(text).domain.spacing, 0);
        } catch (const InputError& error) {
            EXPECT_THAT(error.what(), testing::StartsWith("test.toml:"));
            ++refused;
        }
    }
    EXPECT_GT(refused, 1000);
}

TEST(Scene, ReadsTheSameWithAByteOrderMarkAndWindowsLineEnds) {
    EXPECT_EQ(sceneOf("\xEF\xBB\xBF" + std::regex_replace(splash(), std::regex("\n"), "\r\n")).text,
              sceneOf(splash()).text);
}

TEST(Scene, TakesOverridesAndPassesOverOtherSolversTables) {
    const Scene scene =
        sceneOf(sound() + "[lbm]\nstorage = 16\n", {"time.end=2", "fill.0.box.max=[1, 1, 0.25]", "fluid.density=800"});
    EXPECT_EQ(scene.end, 2);
    EXPECT_EQ(scene.fluid.density, 800);
    EXPECT_EQ(filledVolume(scene), 0.25);
}

TEST(Scene, RecordsTextThatGivesItAgain) {
    const Scene scene = loadScene("dam_break", {{"fluid.viscosity=0.1"}, 50});
    const Scene again = sceneOf(scene.text);
    EXPECT_EQ(again.domain.spacing, scene.domain.spacing);
    EXPECT_EQ(again.fluid.viscosity, 0.1);
    EXPECT_EQ(again.gauges.size(), 12);
}

TEST(Presets, AreFinerOnAFasterDeviceUnlessTheSpacingIsGiven) {
    EXPECT_LT(loadScene("dam_break", {{}, 100}).domain.spacing, 0.5 * loadScene("dam_break").domain.spacing);
    EXPECT_EQ(loadScene("dam_break", {{"domain.spacing=0.05"}, 100}).domain.spacing, 0.05);
}

} // namespace
} // namespace spindrift::test
