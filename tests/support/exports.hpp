#pragma once

#include "tests/support/command.hpp"

#include <nlohmann/json.hpp>

namespace spindrift::test {

using Json = nlohmann::json;

inline glm::dvec3 vectorIn(const Json& row, int first = 0) {
    return {row.at(first).get<double>(), row.at(first + 1).get<double>(), row.at(first + 2).get<double>()};
}

class ExportReading : public Command {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(python())) {
            GTEST_SKIP() << "scripts/test installs the readers";
        }
    }

    static std::string python() { return SPINDRIFT_SOURCE_DIR "/build/python/bin/python"; }

    /// As the format's own library finds it. A path starts from the folder "out".
    [[nodiscard]] Json read(const std::string& file, int time = 0) const {
        const Outcome outcome =
            Process({python(), SPINDRIFT_SOURCE_DIR "/tests/io/read_export.py", file, std::to_string(time)},
                    path("out"))
                .wait();
        EXPECT_EQ(outcome.err, "") << file;
        return Json::parse(outcome.out);
    }
};

} // namespace spindrift::test
