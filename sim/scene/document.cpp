// From a file or preset, and the overrides, to a TOML document.
#include "sim/scene/document.hpp"

#include "sim/embedded.hpp"
#include "sim/errors.hpp"
#include "sim/io/files.hpp"
#include "sim/scene/scene.hpp"
#include "sim/scene/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <sstream>

namespace spindrift {
namespace {

/// toml++ recurses once for each part of a dotted key, and this keeps that within the stack.
constexpr std::ptrdiff_t mostDotsInALine = 10000;

toml::table parseToml(std::string_view text, const std::string& name, std::string_view hint) {
    std::istringstream lines{std::string(text)};
    std::string letters;
    for (int line = 1; std::getline(lines, letters); ++line) {
        if (std::ranges::count(letters, '.') > mostDotsInALine) {
            throw InputError(fmt::format("{}:{}: a line may hold at most {} dots", name, line, mostDotsInALine));
        }
    }
    try {
        return toml::parse(text, name);
    } catch (const toml::parse_error& error) {
        throw InputError(fmt::format("{}: {}{}", locate(error.source()), error.description(), hint));
    }
}

void merge(toml::table& target, toml::table& changes);

/// "fill.0.velocity=..." changes the first [[fill]].
void mergeByNumber(toml::array& target, toml::table& changes) {
    for (auto&& [key, change] : changes) {
        std::size_t index = target.size();
        const char* end = std::from_chars(key.begin(), key.end(), index).ptr;
        if (end != key.end() || index >= target.size() || !change.is_table()) {
            throw InputError(
                fmt::format("{}: say which of the {} tables, from 0, and then a key, as in fill.0.velocity",
                            locate(change.source()), target.size()));
        }
        merge(*target[index].as_table(), *change.as_table());
    }
}

void merge(toml::table& target, toml::table& changes) {
    for (auto&& [key, change] : changes) {
        toml::node* present = target.get(key);
        const bool descends = present != nullptr && change.is_table() && !change.as_table()->is_inline();
        if (descends && present->is_table()) {
            merge(*present->as_table(), *change.as_table());
        } else if (descends && present->is_array_of_tables()) {
            mergeByNumber(*present->as_array(), *change.as_table());
        } else {
            change.visit([&, &key = key](auto& value) { target.insert_or_assign(key, std::move(value)); });
        }
    }
}

} // namespace

toml::table parseDocument(std::string_view text, const std::string& name, const std::vector<std::string>& overrides) {
    toml::table document = parseToml(text, name, "; a scene is TOML, saved as UTF-8");
    for (const std::string& assignment : overrides) {
        toml::table changes = parseToml(assignment, "--set " + assignment,
                                        R"(; write table.key=VALUE, with text in quotes: --set 'solver="sph"')");
        merge(document, changes);
    }
    return document;
}

const std::vector<Preset>& presets() {
    static const std::vector<Preset> all = [] {
        std::vector<Preset> found;
        for (const auto& [path, text] : embeddedFiles()) {
            if (path.starts_with("scenes/")) {
                const std::string_view firstLine = text.substr(0, text.find('\n'));
                found.push_back({std::filesystem::path(path).stem().string(), std::string(firstLine.substr(2)), text});
            }
        }
        return found;
    }();
    return all;
}

const Preset& findPreset(const std::string& name) {
    Words names;
    for (const Preset& preset : presets()) {
        if (preset.name == name) {
            return preset;
        }
        names.push_back(preset.name);
    }
    throw InputError(fmt::format(R"(there is no scene file or preset called "{}"{})", name,
                                 name.find_first_of("./") == std::string::npos ? suggestion(name, names) : ""));
}

Scene loadScene(const std::string& fileOrPreset, const SceneOptions& options) {
    // A folder of results is often named after its preset, and must not hide it.
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(fileOrPreset, ignored);
    if (std::filesystem::exists(status) && !std::filesystem::is_directory(status)) {
        return parseScene(readText(fileOrPreset, 1, "a scene"), fileOrPreset, options);
    }
    return parseScene(findPreset(fileOrPreset).text, fileOrPreset, options);
}

} // namespace spindrift
