#pragma once

#include "sim/io/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scenes.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace spindrift::test {

/// Runs the program in a fresh folder that holds small.toml, a flat dam break of 200 particles and 0.1 s.
class Command : public testing::Test {
protected:
    Command() {
        writeFile(path("small.toml"), tank({0.6, 0, 0.3}, 0.01) + fill(box({0, 0, 0}, {0.1, 0, 0.2})) +
                                          gauge("height", {0.05, 0, 0}) + "[time]\nend = 0.1\nfps = 50\n");
    }

    [[nodiscard]] std::filesystem::path path(const std::string& name) const { return folder_.path() / name; }

    [[nodiscard]] std::unique_ptr<Process> start(std::vector<std::string> arguments,
                                                 const std::vector<std::string>& environment = {}) const {
        arguments.insert(arguments.begin(), programPath());
        return std::make_unique<Process>(arguments, folder_.path(), environment);
    }

    [[nodiscard]] Outcome spindrift(const std::vector<std::string>& arguments,
                                    const std::vector<std::string>& environment = {}) const {
        return start(arguments, environment)->wait();
    }

    static void waitUntil(const std::function<bool()>& condition) {
        for (int tries = 0; !condition(); ++tries) {
            ASSERT_LT(tries, 6000) << "it never happened";
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
    }

private:
    TemporaryFolder folder_;
};

inline testing::Matcher<Outcome> exitsWith(int status, const std::string& message = "") {
    return testing::AllOf(testing::Field("status", &Outcome::status, status),
                          testing::Field("err", &Outcome::err, testing::HasSubstr(message)));
}

inline std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
    return stream << "status " << outcome.status << ": " << outcome.out << outcome.err;
}

} // namespace spindrift::test
