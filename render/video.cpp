#include "render/frame_sink.hpp"

#include "sim/io/child_process.hpp"
#include "sim/io/files.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <future>

#include <unistd.h>

namespace spindrift {
namespace {

std::vector<std::string> ffmpegArguments(const std::filesystem::path& file, glm::ivec2 size, double framesPerSecond) {
    // Players assume BT.709 at these sizes, and "file:" keeps a name from being read as an option or a protocol.
    return {"ffmpeg",
            "-loglevel",
            "error",
            "-y",
            "-f",
            "rawvideo",
            "-pixel_format",
            "rgb24",
            "-video_size",
            fmt::format("{}x{}", size.x, size.y),
            "-framerate",
            fmt::format("{:f}", framesPerSecond),
            "-i",
            "pipe:0",
            "-vf",
            "scale=out_color_matrix=bt709",
            "-colorspace",
            "bt709",
            "-color_primaries",
            "bt709",
            "-color_trc",
            "bt709",
            "-c:v",
            "libx264",
            "-preset",
            "veryfast",
            "-crf",
            "18",
            "-pix_fmt",
            "yuv420p",
            "-movflags",
            "+faststart",
            "-f",
            "mp4",
            "file:" + file.string()};
}

class Video final : public FrameSink {
public:
    Video(const std::filesystem::path& file, glm::ivec2 size, double framesPerSecond)
        : file_(file), partial_(file.parent_path() / fmt::format(".spindrift-{}.part", getpid())),
          encoder_(ffmpegArguments(partial_, size, framesPerSecond)) {}

    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;

    ~Video() override {
        sending_ = {};
        encoder_.wait();
        std::error_code ignored;
        std::filesystem::remove(partial_, ignored);
    }

    void add(Image frame) override {
        requireSent();
        sending_ = std::async(std::launch::async, [this, frame = std::move(frame)] {
            return encoder_.write(std::as_bytes(std::span(frame.pixels)));
        });
    }

    void finish() override {
        requireSent();
        if (encoder_.wait() != 0 || !std::filesystem::exists(partial_)) {
            fail();
        }
        std::filesystem::rename(partial_, file_);
    }

private:
    void requireSent() {
        if (sending_.valid() && !sending_.get()) {
            fail();
        }
    }

    [[noreturn]] void fail() {
        throw std::runtime_error(
            fmt::format("ffmpeg stopped with status {}, so {} was not written", encoder_.wait(), file_.string()));
    }

    std::filesystem::path file_;
    std::filesystem::path partial_;
    ChildProcess encoder_;
    std::future<bool> sending_;
};

} // namespace

std::unique_ptr<FrameSink> openVideo(const std::filesystem::path& file, glm::ivec2 size, double framesPerSecond,
                                     bool overwrite) {
    if (std::filesystem::is_directory(file)) {
        throw InputError(fmt::format("{} is a folder, and a video needs a file's name", file.string()));
    }
    if (std::filesystem::exists(file) && !overwrite) {
        throw InputError(fmt::format("{} exists; choose another name, or add --overwrite", file.string()));
    }
    std::unique_ptr<FrameSink> video;
    try {
        video = std::make_unique<Video>(file, size, framesPerSecond);
    } catch (const std::system_error& error) {
        throw std::runtime_error(
            fmt::format("{}. Install ffmpeg, or give -o a folder to get PNG frames", error.what()));
    }
    // ffmpeg opens its output only after the first frame, so the folder is in time.
    prepareFolder(std::filesystem::absolute(file).parent_path(), false, [](const std::string&) { return false; });
    return video;
}

} // namespace spindrift
