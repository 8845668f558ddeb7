#pragma once

#include "tests/support/files.hpp"

#include <sys/types.h>

namespace spindrift::test {

struct Outcome {
    int status = 0; ///< negative for the signal that killed it
    std::string out;
    std::string err;
};

/// A program that runs in a folder, with no display unless `environment` ("NAME=VALUE") names one.
class Process {
public:
    Process(std::vector<std::string> arguments, const std::filesystem::path& folder,
            const std::vector<std::string>& environment = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    void signal(int number) const;
    /// What it has written to its standard error so far.
    [[nodiscard]] std::string errors() const { return readText(streams_.path() / "err"); }
    Outcome wait();

private:
    TemporaryFolder streams_;
    pid_t id_ = 0;
};

/// The program under test.
std::string programPath();

bool isInstalled(const std::string& program);

} // namespace spindrift::test
