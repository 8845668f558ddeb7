// From a file or preset, and the overrides, to a TOML document.
#include "sim/scene/document.hpp"

#include "sim/embedded.hpp"
#include "sim/geometry/builtin_meshes.hpp"
#include "sim/io/files.hpp"
#include "sim/scene/inputs.hpp"
#include "sim/scene/table.hpp"
#include "spindrift/errors.hpp"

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

std::string describe(const toml::node* node) {
    std::ostringstream text;
    if (node != nullptr && node->is_floating_point()) {
        text << fmt::to_string(node->value_or(0.0));
    } else if (node != nullptr && node->is_value()) {
        text << toml::node_view(node);
    } else {
        text << (node != nullptr ? "given" : "not given");
    }
    return text.str();
}

/// An integer equals the same real.
std::string firstDifference(const std::string& path, const toml::node* before, const toml::node* now) {
    const toml::node_view first(before);
    const toml::node_view second(now);
    std::string difference;
    const auto compare = [&](const auto& key) {
        if (difference.empty()) {
            difference = firstDifference(fmt::format("{}{}{}", path, path.empty() ? "" : ".", key), first[key].node(),
                                         second[key].node());
        }
    };
    if (first.is_table() && second.is_table()) {
        for (const toml::table* table : {first.as_table(), second.as_table()}) {
            for (const auto& [key, value] : *table) {
                compare(key.str());
            }
        }
    } else if (first.is_array() && second.is_array()) {
        for (std::size_t index = 0; index < std::max(first.as_array()->size(), second.as_array()->size()); ++index) {
            compare(index);
        }
    } else if (first.is_number() && second.is_number()
                   ? first.value<double>() != second.value<double>()
                   : first.type() != second.type() || describe(before) != describe(now)) {
        difference = fmt::format("{} was {}, and is {}", path, describe(before), describe(now));
    }
    return difference;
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

void forEachPath(toml::node& node, const std::function<void(std::string&)>& visit) {
    if (toml::array* array = node.as_array()) {
        for (toml::node& element : *array) {
            forEachPath(element, visit);
        }
    } else if (toml::table* table = node.as_table()) {
        for (auto&& [key, value] : *table) {
            if (value.is_string() &&
                (key == "table" || key == "image" || (key == "mesh" && !builtinMesh(value.ref<std::string>())))) {
                visit(value.ref<std::string>());
            }
            forEachPath(value, visit);
        }
    }
}

std::string physicsDifference(std::string_view before, std::string_view now) {
    const auto physicsOf = [](std::string_view text) {
        toml::table scene = parseToml(text, "the scene", "");
        for (const char* key : {"camera", "look", "output", "time"}) {
            scene.erase(key);
        }
        return scene;
    };
    const toml::table first = physicsOf(before);
    const toml::table second = physicsOf(now);
    return firstDifference("", &first, &second);
}

std::string differenceIn(const std::vector<std::string>& keys, std::string_view before, std::string_view now) {
    const toml::table first = parseToml(before, "the scene", "");
    const toml::table second = parseToml(now, "the scene", "");
    std::string difference;
    for (const std::string& key : keys) {
        difference = difference.empty() ? firstDifference(key, first.at_path(key).node(), second.at_path(key).node())
                                        : difference;
    }
    return difference;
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
