#include "render/frame_sink.hpp"

#include "sim/io/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <future>
#include <regex>

namespace spindrift {
namespace {

bool isFrameName(const std::string& name) {
    static const std::regex numbered(R"(frame_\d{5,}\.png)");
    return std::regex_match(name, numbered);
}

class PngFolder final : public FrameSink {
public:
    PngFolder(std::filesystem::path folder, bool overwrite) : folder_(std::move(folder)), lock_(folder_) {
        prepareFolder(folder_, overwrite, isFrameName);
    }

    void add(Image frame) override {
        waitUntilPending(std::clamp(std::thread::hardware_concurrency(), 2U, 8U) - 1);
        pending_.push_back(std::async(std::launch::async, writePng, std::move(frame),
                                      folder_ / fmt::format("frame_{:05}.png", count_++)));
    }

    void finish() override { waitUntilPending(0); }

private:
    void waitUntilPending(std::size_t most) {
        for (; pending_.size() > most; pending_.pop_front()) {
            pending_.front().get();
        }
    }

    std::filesystem::path folder_;
    FolderLock lock_;
    std::deque<std::future<void>> pending_;
    int count_ = 0;
};

} // namespace

std::unique_ptr<FrameSink> openPngFolder(const std::filesystem::path& folder, bool overwrite) {
    return std::make_unique<PngFolder>(folder, overwrite);
}

} // namespace spindrift
