#pragma once

#include "sim/stopwatch.hpp"

#include <cstdint>
#include <string>

namespace spindrift {

/// Says a line on standard error, unless the user asked for quiet.
void say(bool quiet, const std::string& line);

/// Shows how far long work has come, its rate and the time left: in place on a terminal, else as a line now and then.
class Progress {
public:
    Progress(std::string title, bool quiet);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void update(double share, double simulatedTime, std::int64_t steps);

private:
    std::string title_;
    bool quiet_;
    bool onTerminal_;
    Stopwatch stopwatch_;
    double lastShown_ = 0;
};

} // namespace spindrift
