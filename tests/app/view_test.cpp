// The viewer in a real window, under Xvfb, with real keys and a real mouse.
#include "sim/io/image.hpp"
#include "tests/support/command.hpp"

#include <csignal>
#include <regex>

namespace spindrift::test {
namespace {

using testing::HasSubstr;

class Viewing : public Command {
protected:
    void SetUp() override {
        if (!isInstalled("Xvfb") || !isInstalled("xdotool") || !isInstalled("xprop")) {
            GTEST_SKIP() << "Xvfb, xdotool or xprop is not installed";
        }
        server_.emplace(std::vector<std::string>{"Xvfb", "-noreset", "-displayfd", "2", "-screen", "0", "1200x700x24"},
                        path(""));
        std::smatch number;
        std::string said;
        waitUntil([&] { return std::regex_search(said = server_->errors(), number, std::regex("(?:^|\n)(\\d+)\n")); });
        display_ = "DISPLAY=:" + number.str(1);
    }

    void TearDown() override {
        viewer_.reset();
        if (server_) {
            server_->signal(SIGTERM);
            server_->wait();
        }
    }

    void open(const std::string& scene, const std::string& backend = "cpu", const std::string& size = "640x480",
              std::vector<std::string> more = {}, std::vector<std::string> environment = {}) {
        more.insert(more.begin(), {"view", scene, "--size", size, "--backend", backend});
        environment.push_back(display_);
        viewer_ = start(more, environment);
        waitForTitle("| t = ");
        act({"mousemove", "--window", window(), "600", "30"});
    }

    /// As a desktop tells its programs that the screen is dense.
    void scaleTheScreen(double scale) const {
        Process({"xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER",
                 fmt::format("Xft.dpi: {}", 96 * scale)},
                path(""), {display_})
            .wait();
    }

    std::string xdotool(std::vector<std::string> arguments) const { // NOLINT(modernize-use-nodiscard)
        arguments.insert(arguments.begin(), "xdotool");
        return Process(arguments, path(""), {display_}).wait().out;
    }

    /// The viewer then has time to see it on its own.
    void act(const std::vector<std::string>& arguments) const {
        xdotool(arguments);
        std::this_thread::sleep_for(std::chrono::milliseconds(300));
    }

    [[nodiscard]] std::string window() const {
        const std::string found = xdotool({"search", "--name", "^Spindrift"});
        return found.substr(0, found.find('\n'));
    }

    [[nodiscard]] std::string title() const { return xdotool({"getwindowname", window()}); }
    void waitForTitle(const std::string& part) const {
        waitUntil([&] { return title().contains(part); });
    }

    void click(glm::ivec2 at) const {
        act({"mousemove", "--window", window(), std::to_string(at.x), std::to_string(at.y)});
        act({"mousedown", "1"});
        act({"mouseup", "1"});
    }

    void drag(const std::string& button) const {
        act({"mousemove", "--window", window(), "400", "300", "mousedown", button});
        for (int part = 0; part < 4; ++part) {
            act({"mousemove_relative", "25", "-10"});
        }
        act({"mouseup", button});
    }

    Image screenshot() {
        const std::string name = fmt::format("scene-{}.png", ++screenshots_);
        act({"key", "s"});
        waitUntil([&] { return viewer_->errors().contains("Saved " + name); });
        return readPng(path(name));
    }

    void pauseAtTheStart() const {
        act({"key", "space", "r"});
        waitForTitle("t = 0 s | paused");
    }

    Outcome quit() {
        xdotool({"key", "Escape"});
        return viewer_->wait();
    }

private:
    std::optional<Process> server_;
    std::string display_;
    std::unique_ptr<Process> viewer_;
    int screenshots_ = 0;
};

const std::string pool = tank({0.4, 0.2, 0.3}, 0.04) + fill(box({0, 0, 0}, {0.2, 0.2, 0.2})) +
                         gauge("height", {0.1, 0.1, 0}) + "[time]\nend = 1000\nfps = 20\n";

TEST_F(Viewing, ObeysKeysButtonsAndTheMouseAndSurvivesResizingAndHiding) {
    writeFile(path("scene.toml"), pool);
    open("scene.toml");
    waitForTitle("fps | cpu on ");
    pauseAtTheStart();
    Image last = screenshot();
    EXPECT_EQ(last.size, glm::ivec2(640 - 256, 480)) << "beside the panel";
    EXPECT_EQ(screenshot().pixels, last.pixels);
    for (const char* button : {"1", "3", "4"}) { // orbit, pan and zoom
        drag(button);
        EXPECT_NE(std::exchange(last, screenshot()).pixels, last.pixels) << button;
    }
    act({"key", "n"});
    waitForTitle("t = 0.00");
    click({30, 63});
    waitForTitle("fps");

    const std::string id = window();
    act({"windowunmap", id});
    act({"windowmap", id, "windowsize", id, "801", "333"});
    act({"mousemove", "--window", id, "700", "30", "key", "h"});
    EXPECT_EQ(screenshot().size, glm::ivec2(801, 333));
    EXPECT_THAT(quit(), exitsWith(0, "Drawing with"));
}

TEST_F(Viewing, GrowsItsPanelOnADenseScreenAndIsClickedWhereItIsDrawn) {
    writeFile(path("scene.toml"), pool);
    for (const double scale : {1.5, 2.0}) {
        scaleTheScreen(scale);
        open("scene.toml", "cpu", "1100x480");
        pauseAtTheStart();
        EXPECT_EQ(screenshot().size, glm::ivec2(1100 - 256 * scale, 480)) << scale;
        click(scale * glm::dvec2(30, 63));
        waitForTitle("fps");
        EXPECT_THAT(quit(), exitsWith(0, "Drawing with"));
    }
}

TEST_F(Viewing, ReloadsASavedSceneAndGoesOnWithTheOldOneIfItIsWrong) {
    writeFile(path("scene.toml"), pool);
    open("scene.toml", "gl");
    writeFile(path("scene.toml"), pool + "[fluid]\nviscocity = 1\n");
    waitForTitle("fps | error");
    pauseAtTheStart();
    act({"key", "n"});
    waitForTitle("t = 0.00");
    const std::string stepped = title();
    const Image water = screenshot();
    writeFile(path("scene.toml"), pool + "[look]\nstyle = 'spheres'\n");
    waitUntil([&] { return screenshot().pixels != water.pixels; });
    EXPECT_EQ(title(), stepped) << "A new look keeps the state.";
    writeFile(path("scene.toml"), pool + "[fluid]\nviscosity = 1e-3\n");
    waitForTitle("t = 0 s");
    EXPECT_THAT(quit(), exitsWith(0, R"(did you mean "viscosity"?)"));
}

TEST_F(Viewing, KeepsACheckpointsStateWhenTheLookChanges) {
    std::filesystem::copy_file(path("small.toml"), path("scene.toml"));
    ASSERT_THAT(spindrift({"run", "scene.toml", "-o", "out"}), exitsWith(0));
    open("scene.toml", "cpu", "640x480", {"--from", "out", "--set", "time.end=0.11"});
    waitForTitle("ended");
    const Image before = screenshot();
    act({"key", "space"}); // A run that started again would stay at its start.
    writeFile(path("scene.toml"), readText(path("scene.toml")) + "[look]\ncolors = 'ember'\n");
    waitUntil([&] { return screenshot().pixels != before.pixels; });
    EXPECT_THAT(title(), HasSubstr("t = 0.11 s"));
    EXPECT_THAT(quit(), exitsWith(0));
}

TEST_F(Viewing, GoesOnWhenFfmpegDies) {
    std::filesystem::create_symlink("/bin/false", path("ffmpeg"));
    open("small.toml", "cpu", "640x480", {"--set", "time.end=1000"}, {"PATH=" + path("").string()});
    act({"key", "v"});
    waitForTitle("fps | error");
    EXPECT_THAT(quit(), exitsWith(0, "ffmpeg stopped"));
}

TEST_F(Viewing, StirsAndRecordsAVideoThatKeepsItsSize) {
    if (!isInstalled("ffprobe")) {
        GTEST_SKIP() << "ffmpeg is not installed";
    }
    writeFile(path("scene.toml"), gridBox({1, 0, 1}, 0.04) + "[time]\nend = 1e5\nfps = 20\n[fluid]\nviscosity = 1e-4\n"
                                                             "[look]\nmax = 0.01\n");
    open("scene.toml");
    const Image still = screenshot();
    drag("1");
    EXPECT_NE(screenshot().pixels, still.pixels);
    act({"key", "v"});
    act({"windowsize", window(), "700", "500"});
    EXPECT_THAT(quit(), exitsWith(0, "Saved scene-1.mp4"));
    EXPECT_EQ(Process({"ffprobe", "-show_entries", "stream=width,height,r_frame_rate", "-of", "csv=p=0", "scene-1.mp4"},
                      path(""))
                  .wait()
                  .out,
              "384,480,20/1\n");
}

TEST_F(Command, ViewPointsToRecordWhereThereIsNoDisplay) {
    EXPECT_THAT(spindrift({"view", "small.toml"}), exitsWith(1, "`spindrift record` needs no display"));
}

TEST_F(Command, ViewPlaysInAWindow) {
    if (!isInstalled("xvfb-run")) {
        GTEST_SKIP() << "Xvfb is not installed";
    }
    EXPECT_THAT(Process({"xvfb-run", "-a", programPath(), "view", "small.toml", "--steps", "100", "--size", "320x200"},
                        path(""))
                    .wait(),
                testing::AllOf(testing::Field(&Outcome::status, 0),
                               testing::ResultOf([](const Outcome& outcome) { return outcome.out + outcome.err; },
                                                 HasSubstr("Drawing with"))));
}

} // namespace
} // namespace spindrift::test
