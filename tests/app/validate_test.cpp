#include "tests/support/command.hpp"

#include <nlohmann/json.hpp>

namespace spindrift::test {
namespace {

class Validate : public Command {
protected:
    [[nodiscard]] nlohmann::json results() const { return nlohmann::json::parse(readText(path("out/results.json"))); }

    [[nodiscard]] Outcome validateFront(const std::string& table) const {
        writeFile(path("martin_moyce1952_front.csv"), table);
        return spindrift({"validate", "martin_moyce", "-o", "out", "--reference", ".", "--overwrite"});
    }
};

TEST_F(Validate, PassesEveryCoarseCaseAndWritesItsResultsAndAPageThatStandsAlone) {
    std::vector<std::string> arguments{"validate", "-o", "out", "--coarse"};
    if (std::filesystem::exists(sharedFile("reference"))) {
        arguments.insert(arguments.end(), {"--reference", sharedFile("reference")});
    } else {
        std::cout << "The published tables are absent, so only the built-in figures are checked.\n";
    }
    const Outcome outcome = spindrift(arguments);
    std::cout << outcome.out;
    ASSERT_THAT(outcome, exitsWith(0, "All passed"));
    const std::string page = readText(path("out/report.html"));
    EXPECT_GE(results().size(), 15);
    for (const nlohmann::json& row : results()) {
        EXPECT_LE(std::abs(row["measured"].get<double>() - row["reference"].get<double>()),
                  row["tolerance"].get<double>());
        EXPECT_EQ(row["passed"], true);
        EXPECT_THAT(page, testing::HasSubstr("<h2>" + row["case"].get<std::string>()));
        EXPECT_THAT(outcome.out, testing::HasSubstr(row["quantity"].get<std::string>()));
    }
    EXPECT_THAT(page,
                testing::AllOf(testing::HasSubstr("<svg"), testing::Not(testing::ContainsRegex("src=|href=|nan"))));
}

TEST_F(Validate, FailsAgainstATableThatDisagrees) {
    EXPECT_THAT(validateFront(
                    "\xEF\xBB\xBF\"column_width_a_m\", t_sqrt_2g_over_a,front_x_over_a,\r\n\r\n0.05715,5.091,+14,\r\n"),
                exitsWith(1, "martin_moyce failed"));
    EXPECT_EQ(results()[0]["passed"], false);
    EXPECT_NEAR(results()[0]["measured"].get<double>(), 6.98 / 14, 0.05);
    EXPECT_THAT(readText(path("out/report.html")), testing::HasSubstr(">FAIL"));
}

TEST_F(Validate, RefusesBadInputBeforeItWritesAnything) {
    const std::string names = "column_width_a_m,t_sqrt_2g_over_a,front_x_over_a\n";
    EXPECT_THAT(validateFront(names + "0.05715,5,091,6,98\n"),
                exitsWith(2, "front.csv:2: 5 cells stand under 3 names"));
    EXPECT_THAT(validateFront(names + "0.05715,5.091,n/a\n"), exitsWith(2, R"(front.csv:2: "n/a" is not a number)"));
    EXPECT_THAT(validateFront("a;b\n1;2\n"), exitsWith(2, "the first row must name them"));
    EXPECT_THAT(validateFront(names), exitsWith(2, "no row of numbers"));
    EXPECT_THAT(spindrift({"validate", "kleefsman", "-o", "out", "--reference", "."}),
                exitsWith(2, "kleefsman2005_height.csv: cannot read it"));
    EXPECT_THAT(spindrift({"validate", "keplar", "-o", "out"}), exitsWith(2, "there are still_water"));
    EXPECT_FALSE(std::filesystem::exists(path("out")));
}

} // namespace
} // namespace spindrift::test
