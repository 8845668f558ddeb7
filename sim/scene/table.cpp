#include "sim/scene/table.hpp"

#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace spindrift {
namespace {

constexpr double largestCoordinate = 1e9;
constexpr std::size_t mostChildren = 1000;

/// Levenshtein distance.
std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::ranges::iota(row, 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const bool same = std::tolower(static_cast<unsigned char>(letter)) == to[column - 1];
            const std::size_t replaced = diagonal + (same ? 0 : 1);
            diagonal = row[column];
            row[column] = std::min({replaced, diagonal + 1, row[column - 1] + 1});
        }
    }
    return row.back();
}

std::optional<double> numberIn(const toml::node& node) {
    if (const auto* integer = node.as_integer()) {
        return static_cast<double>(integer->get());
    }
    return node.value_exact<double>();
}

} // namespace

std::string suggestion(std::string_view typed, const Words& words) {
    const auto nearest =
        std::ranges::min_element(words, {}, [&](std::string_view word) { return editDistance(typed, word); });
    return fmt::format(R"(; did you mean "{}"?)", *nearest);
}

std::string locate(const toml::source_region& source) {
    const std::string path = source.path ? *source.path : "scene";
    return path.starts_with("--set ") ? path : fmt::format("{}:{}", path, source.begin.line);
}

Table::Table(const toml::table& table, const KeyTable& keys) : table_(&table), keys_(&keys) {
    const Words names = keys.names();
    for (const auto& [key, value] : table) {
        if (!std::ranges::contains(names, key.str())) {
            throw InputError(fmt::format(R"({}: unknown key "{}" in {}{})", locate(value.source()), key.str(),
                                         keys_->title, suggestion(key.str(), names)));
        }
    }
}

const toml::node& Table::required(std::string_view key) const {
    if (!has(key)) {
        reject(fmt::format(R"(needs "{}")", key));
    }
    return *table_->get(key);
}

double Table::number(std::string_view key, std::optional<Limits> limits) const {
    const Limits range = limits.value_or(keys_->key(key).range.value_or(Limits{-HUGE_VAL, HUGE_VAL}));
    const std::optional<double> value = numberIn(required(key));
    if (!value) {
        reject(key, "must be a number, without quotes or a unit");
    }
    if (!(*value >= range.low && *value <= range.high)) {
        reject(key, fmt::format("must be from {:g} to {:g}, not {}", range.low, range.high, *value));
    }
    return *value;
}

std::optional<double> Table::optionalNumber(std::string_view key, std::optional<Limits> limits) const {
    return has(key) ? std::optional(number(key, limits)) : std::nullopt;
}

glm::dvec3 Table::vector(std::string_view key) const {
    const toml::array* array = required(key).as_array();
    if (array == nullptr || array->size() != 3 ||
        !std::ranges::all_of(*array, [](const toml::node& node) { return numberIn(node).has_value(); })) {
        reject(key, "must be three numbers, such as [0.5, 0, 1]");
    }
    glm::dvec3 vector;
    for (int axis = 0; axis < 3; ++axis) {
        vector[axis] = numberIn(*array->get(static_cast<std::size_t>(axis))).value();
        if (!(std::abs(vector[axis]) <= largestCoordinate)) {
            reject(key, fmt::format("must be within {:g} of zero, not {}", largestCoordinate, vector[axis]));
        }
    }
    return vector;
}

std::optional<glm::dvec3> Table::optionalVector(std::string_view key) const {
    return has(key) ? std::optional(vector(key)) : std::nullopt;
}

VectorFormulas Table::formulas(std::string_view key, std::string_view example) const {
    VectorFormulas texts;
    const toml::array* array = required(key).as_array();
    for (std::size_t axis = 0; axis < texts.size(); ++axis) {
        const toml::node* node = array != nullptr && array->size() == texts.size() ? array->get(axis) : nullptr;
        if (node == nullptr || !(node->is_string() || (node->is_number() && std::isfinite(node->value_or(0.0))))) {
            reject(key, fmt::format("must be three numbers or formulas, such as {}", example));
        }
        texts.at(axis) = node->value_or(fmt::format("{}", node->value_or(0.0)));
        try {
            const Formula checked(texts.at(axis));
        } catch (const InputError& error) {
            reject(key, fmt::format(R"(has a faulty formula "{}": {})", texts.at(axis), error.what()));
        }
    }
    return texts;
}

VectorFormulas Table::formulasInTime(std::string_view key) const {
    VectorFormulas texts = formulas(key, R"x(["0.1*sin(t)", 0, 0])x");
    if (std::ranges::any_of(texts, [](const std::string& text) { return Formula(text).dependsOnPlace(); })) {
        reject(key, "may depend on t, but not on x, y or z");
    }
    return texts;
}

bool Table::flag(std::string_view key) const {
    if (has(key) && !required(key).is_boolean()) {
        reject(key, "must be true or false, without quotes");
    }
    return has(key) && required(key).value_or(false);
}

std::string Table::text(std::string_view key) const {
    const std::optional<std::string> value = required(key).value_exact<std::string>();
    if (!value || value->empty()) {
        reject(key, "must be text in quotes");
    }
    return *value;
}

std::string Table::choice(std::string_view key, const Words& words) const {
    const std::optional<std::string> value = required(key).value_exact<std::string>();
    if (!value || !std::ranges::contains(words, *value)) {
        reject(key, fmt::format(R"(must be "{}"{})", fmt::join(words, R"(" or ")"),
                                value ? fmt::format(R"(, not "{}")", *value) : ""));
    }
    return *value;
}

std::vector<std::string> Table::choices(std::string_view key, const Words& words) const {
    const std::string wanted = words.empty()
                                   ? "must be [] for this scene"
                                   : fmt::format(R"(must be a list of any of "{}")", fmt::join(words, R"(", ")"));
    const toml::array* array = required(key).as_array();
    if (array == nullptr) {
        reject(key, wanted + ", in brackets");
    }
    std::vector<std::string> chosen;
    for (const toml::node& node : *array) {
        const std::string word = node.value_exact<std::string>().value_or("");
        if (!std::ranges::contains(words, word)) {
            reject(key, word.empty() ? wanted : fmt::format(R"({}, not "{}")", wanted, word));
        }
        if (!std::ranges::contains(chosen, word)) {
            chosen.push_back(word);
        }
    }
    return chosen;
}

Table Table::child(std::string_view key) const {
    const KeyTable& keys = keyTable(keys_->key(key).table);
    static const toml::table empty;
    if (has(key) && !required(key).is_table()) {
        reject(key, fmt::format("must be a table with the keys {}", fmt::join(keys.names(), ", ")));
    }
    return {has(key) ? *required(key).as_table() : empty, keys};
}

std::vector<Table> Table::children(std::string_view key) const {
    const KeyTable& keys = keyTable(keys_->key(key).table);
    std::vector<Table> tables;
    if (!has(key)) {
        return tables;
    }
    const toml::array* array = required(key).as_array();
    if (array == nullptr || !(array->empty() || array->is_array_of_tables())) {
        reject(key, fmt::format("must be written {}, with double brackets", keys.title));
    }
    if (array->size() > mostChildren) {
        reject(key, fmt::format("stands {} times, and the limit is {}", array->size(), mostChildren));
    }
    for (const toml::node& node : *array) {
        tables.emplace_back(*node.as_table(), keys);
    }
    return tables;
}

void Table::reject(std::string_view key, std::string_view complaint) const {
    const std::string place = has(key) ? locate(table_->get(key)->source()) : where();
    throw InputError(fmt::format(R"({}: "{}" in {} {})", place, key, keys_->title, complaint));
}

void Table::rejectAny(const Words& keys, std::string_view complaint) const {
    for (const std::string_view key : keys) {
        if (has(key)) {
            reject(key, complaint);
        }
    }
}

void Table::reject(std::string_view complaint) const {
    throw InputError(fmt::format("{}: {} {}", where(), keys_->title, complaint));
}

} // namespace spindrift
