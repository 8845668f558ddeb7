#include "tests/support/command.hpp"

namespace spindrift::test {
namespace {

class Record : public Command {
protected:
    [[nodiscard]] std::vector<std::string> filesIn(const std::string& folder) const {
        std::vector<std::string> names;
        for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(path(folder))) {
            names.push_back(entry.path().filename());
        }
        return names;
    }
};

TEST_F(Record, WritesAPngForEachFrameAtAnOddSize) {
    ASSERT_THAT(spindrift({"record", "small.toml", "-o", "frames", "--size", "161x91"}), exitsWith(0, "Drawing with"));
    EXPECT_EQ(filesIn("frames").size(), 6);
    const Image last = readPng(path("frames/frame_00005.png"));
    EXPECT_EQ(last.size, glm::ivec2(161, 91));
    EXPECT_NE(last.pixels, readPng(path("frames/frame_00004.png")).pixels);

    EXPECT_THAT(spindrift({"record", "small.toml", "-o", "frames"}), exitsWith(2, "--overwrite"));
    writeFile(path("frames/frame_best.png"), "mine");
    EXPECT_THAT(spindrift({"record", "small.toml", "-o", "frames", "--overwrite", "--steps", "0"}), exitsWith(0));
    EXPECT_THAT(filesIn("frames"), testing::UnorderedElementsAre("frame_00000.png", "frame_best.png"));
}

TEST_F(Record, WritesAVideoOfAnyNameAtAnEvenSize) {
    if (!isInstalled("ffprobe")) {
        GTEST_SKIP() << "ffmpeg is not installed";
    }
    const std::string name = "-a: $(b) 'é' %d.MP4";
    ASSERT_THAT(spindrift({"record", "small.toml", "--output=" + name, "--size", "161x91"}), exitsWith(0, "162x92"));
    EXPECT_EQ(Process({"ffprobe", "-show_entries", "stream=codec_name,width,height,pix_fmt,r_frame_rate,nb_frames",
                       "-of", "csv=p=0", path(name)},
                      "/")
                  .wait()
                  .out,
              "h264,162,92,yuv420p,50/1,6\n");
}

TEST_F(Record, SaysThatFfmpegIsMissingAndWritesNothing) {
    EXPECT_THAT(spindrift({"record", "small.toml", "-o", "new/a.mp4"}, {"PATH=" + path("").string()}),
                exitsWith(1, "Install ffmpeg"));
    EXPECT_THAT(filesIn(""), testing::ElementsAre("small.toml"));
}

TEST_F(Record, KeepsTheOldVideoWhenFfmpegDies) {
    std::filesystem::create_symlink("/bin/false", path("ffmpeg"));
    writeFile(path("a.mp4"), "old");
    EXPECT_THAT(spindrift({"record", "small.toml", "-o", "a.mp4", "--overwrite"}, {"PATH=" + path("").string()}),
                exitsWith(1, "ffmpeg stopped"));
    EXPECT_EQ(readText(path("a.mp4")), "old");
    EXPECT_EQ(filesIn("").size(), 3);
}

TEST_F(Record, RefusesALimitOfStepsThatItsCheckpointHasPassed) {
    ASSERT_THAT(spindrift({"run", "small.toml", "-o", "out", "--steps", "9"}), exitsWith(0));
    EXPECT_THAT(spindrift({"record", "small.toml", "--from", "out", "-o", "frames", "--steps", "5"}),
                exitsWith(2, "at step 9"));
}

TEST_F(Record, RefusesOtherFormatsAndBadSizes) {
    EXPECT_THAT(spindrift({"record", "small.toml", "-o", "a.avi"}), exitsWith(2, "FILE.mp4"));
    EXPECT_THAT(spindrift({"record", "small.toml", "-o", "a", "--size", "0x10"}), exitsWith(2, "WIDTHxHEIGHT"));
}

TEST_F(Record, ExplainsAMissingGlDriverWhichRunDoesNotNeed) {
    const std::vector<std::string> noDriver{"__EGL_VENDOR_LIBRARY_FILENAMES=" + path("none.json").string()};
    EXPECT_THAT(spindrift({"record", "small.toml", "-o", "a"}, noDriver), exitsWith(1, "no EGL driver"));
    EXPECT_THAT(spindrift({"run", "small.toml", "-o", "a"}, noDriver), exitsWith(0));
}

} // namespace
} // namespace spindrift::test
