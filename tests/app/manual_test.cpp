// The manual's commands and scenes, as a reader would type them.
#include "sim/embedded.hpp"
#include "tests/support/exports.hpp"

#include <ranges>
#include <regex>

#include <wordexp.h>

namespace spindrift::test {
namespace {

using Arguments = std::vector<std::string>;

const std::filesystem::path root = SPINDRIFT_SOURCE_DIR;

std::vector<std::filesystem::path> pages() {
    std::vector<std::filesystem::path> found{root / "README.md", root / "CONTRIBUTING.md"};
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root / "docs")) {
        if (entry.path().extension() == ".md") {
            found.push_back(entry.path());
        }
    }
    return found;
}

std::vector<std::string> matchesIn(const std::string& text, const std::regex& pattern) {
    return {std::sregex_token_iterator(text.begin(), text.end(), pattern, 1), std::sregex_token_iterator()};
}

Arguments wordsOf(const std::string& line) {
    wordexp_t parsed{};
    EXPECT_EQ(wordexp(line.substr(0, line.find_first_of("#>")).c_str(), &parsed, WRDE_NOCMD), 0) << line;
    Arguments words(parsed.we_wordv, parsed.we_wordv + parsed.we_wordc);
    wordfree(&parsed);
    return words;
}

class Manual : public ExportReading {
protected:
    /// What the pages take a reader to have.
    void provideFiles() const {
        ASSERT_THAT(spindrift({"record", "pattern", "-o", "pattern", "--set", "time.end=0"}), exitsWith(0));
        std::filesystem::copy(path("pattern/frame_00000.png"), path("photo.png"));
        std::string stl = "solid\n";
        const Arguments corners{"-250 -200 0", "250 -200 0", "0 250 0", "0 0 500"};
        for (int face = 0; face < 4; ++face) {
            stl += fmt::format("facet normal 0 0 0\nouter loop\nvertex {}\nvertex {}\nvertex {}\nendloop\nendfacet\n",
                               corners[face], corners[(face + 1) % 4], corners[(face + 2) % 4]);
        }
        writeFile(path("model.stl"), stl + "endsolid\n");
    }

    /// A few steps of it, in a folder that has the files above and tank.toml.
    static void follow(const std::string& line, const std::filesystem::path& folder) {
        Arguments words = wordsOf(line);
        const std::string command = words.at(0);
        if (command == "run" || command == "record" || command == "view") {
            words.append_range(Arguments{"--steps", "2"});
        } else if (command == "validate") {
            words.append_range(Arguments{"--coarse", "kepler"});
        }
        words.insert(words.begin(), programPath());
        if (command == "view") {
            words.insert(words.begin(), {"xvfb-run", "--auto-servernum", "timeout", "--preserve-status", "3"});
        }
        const Outcome outcome = Process(words, folder).wait();
        EXPECT_THAT(outcome, testing::AnyOf(exitsWith(0), exitsWith(command == "view" ? 143 : 0))) << line;
    }
};

TEST_F(Manual, RunsItsCommandsAndScenes) {
    provideFiles();
    int commands = 0;
    for (const std::filesystem::path& page : pages()) {
        SCOPED_TRACE(page);
        const std::string text = readText(page);
        const TemporaryFolder folder;
        for (const char* file : {"photo.png", "model.stl"}) {
            std::filesystem::copy(path(file), folder.path());
        }
        if (!text.contains("new dam_break tank.toml")) {
            std::filesystem::copy(path("small.toml"), folder.path() / "tank.toml");
        }
        // A whole scene has a domain, and may begin with the name of its file.
        for (const std::string& scene : matchesIn(text, std::regex("```toml\n([^`]*\\[domain\\][^`]*)```"))) {
            const std::string name = scene.starts_with("# ") ? scene.substr(2, scene.find('\n') - 2) : "whole.toml";
            writeFile(folder.path() / name, scene);
            follow("run " + name + " -o tried --overwrite", folder.path());
        }
        for (const std::string& line : matchesIn(text, std::regex("\n    (?:build/)?spindrift (.*)"))) {
            follow(line, folder.path());
            ++commands;
        }
    }
    EXPECT_GT(commands, 15);
}

TEST_F(Manual, LinksToFilesThatAreThereAndShowsWhatTheCodeHolds) {
    for (const std::filesystem::path& page : pages()) {
        const std::string text = readText(page);
        for (const std::string& target : matchesIn(text, std::regex(R"(\]\(([^)#:]+)[)#])"))) {
            EXPECT_TRUE(std::filesystem::exists(page.parent_path() / target)) << page << " links to " << target;
        }
    }
    EXPECT_EQ(readText(root / "docs/keys.md"), spindrift({"describe", "keys"}).out);
    EXPECT_THAT(readText(root / "docs/library.md"), testing::HasSubstr(readText(root / "examples/client/client.cpp")));
}

TEST(Architecture, HasIncludesThatPointDownItsTable) {
    const std::string page = readText(root / "docs/architecture.md");
    const Arguments folders = matchesIn(page.substr(0, page.find("Beside them")), std::regex("\n\\| `(\\w+)`"));
    ASSERT_EQ(folders.size(), 6);
    const std::regex include(R"(#include "(\w+)/)");
    for (auto folder = folders.begin(); folder != folders.end(); ++folder) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(root / *folder)) {
            for (const std::string& used : matchesIn(entry.is_regular_file() ? readText(entry.path()) : "", include)) {
                EXPECT_EQ(std::find(folders.begin(), folder, used), folder) << entry.path() << " includes " << used;
            }
        }
    }
}

TEST_F(Manual, HasASchemaThatTakesEveryBuiltInSceneAndNoFaultyOne) {
    writeFile(path("schema.json"), spindrift({"describe", "schema"}).out);
    Arguments line{python(), root / "tests/app/check_schema.py", "schema.json"};
    for (const std::string_view file : embeddedFiles() | std::views::keys) {
        if (file.starts_with("scenes/") || file.starts_with("app/cases/")) {
            line.push_back(root / file);
        }
    }
    const Arguments faults{"[time]\nends = 1", "[sph]\nsupport = 9", "[[fill]]\nbox = { min = [0, 0, 0] }",
                           "solver = 'SPH'"};
    for (const auto [number, fault] : faults | std::views::enumerate) {
        line.push_back(fmt::format("fault{}", number));
        writeFile(path(line.back()), fault);
    }
    const Outcome outcome = Process(line, path("")).wait();
    EXPECT_THAT(outcome.out, testing::MatchesRegex("fault0 .*ends.*fault1 .*8.*fault2 .*max.*fault3 .*SPH.*"))
        << outcome;
}

} // namespace
} // namespace spindrift::test
