#include "app/progress.hpp"

#include <fmt/format.h>

#include <cmath>

#include <unistd.h>

namespace spindrift {
namespace {

std::string asDuration(double seconds) {
    const long long whole = std::llround(std::min(seconds, 1e12));
    if (whole >= 3600) {
        return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
    }
    return whole >= 60 ? fmt::format("{} min {} s", whole / 60, whole % 60) : fmt::format("{} s", whole);
}

} // namespace

void say(bool quiet, const std::string& line) {
    if (!quiet) {
        std::fputs((line + '\n').c_str(), stderr);
    }
}

Progress::Progress(std::string title, bool quiet)
    : title_(std::move(title)), quiet_(quiet), onTerminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
    if (onTerminal_ && lastShown_ > 0) {
        std::fputs("\r\033[K", stderr);
    }
}

void Progress::update(double share, double simulatedTime, std::int64_t steps) {
    const double now = stopwatch_.seconds();
    const double pause = onTerminal_ ? 0.2 : std::max(2.0, 0.1 * now);
    if (quiet_ || now < lastShown_ + pause || !(share > 0)) {
        return;
    }
    lastShown_ = now;
    share = std::min(share, 1.0);
    const std::string line =
        fmt::format("{} {:3.0f} %  t = {:.4g} s  {:.0f} steps/s  {} left", title_, 100 * share, simulatedTime,
                    static_cast<double>(steps) / now, asDuration(now * (1 - share) / share));
    std::fputs((onTerminal_ ? "\r" + line + "\033[K" : line + '\n').c_str(), stderr);
}

} // namespace spindrift
