#include "sim/scene/keys.hpp"

#include "app/describe/describe.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <ranges>
#include <regex>

namespace spindrift {
namespace {

using Json = nlohmann::ordered_json;

Json listOf(const Json& item) {
    return {{"type", "array"}, {"items", item}};
}

Json schemaOf(const Key& key, std::string_view kind) {
    if (const std::size_t split = kind.find(" or "); split != std::string_view::npos) {
        return {{"anyOf", Json::array({schemaOf(key, kind.substr(0, split)), schemaOf(key, kind.substr(split + 4))})}};
    }
    if (kind == "number" && key.range) {
        return {{"type", "number"}, {"minimum", key.range->low}, {"maximum", key.range->high}};
    }
    const auto threeOf = [](const Json& type) {
        Json three = listOf({{"type", type}});
        three["minItems"] = three["maxItems"] = 3;
        return three;
    };
    const Json word{{"enum", key.words}};
    // Whatever stands beside a reference is ignored, so it is wrapped.
    const Json table{{"allOf", Json::array({{{"$ref", fmt::format("#/definitions/{}", key.table)}}})}};
    const std::map<std::string_view, Json> schemas{{"number", {{"type", "number"}}},
                                                   {"flag", {{"type", "boolean"}}},
                                                   {"text", {{"type", "string"}}},
                                                   {"vector", threeOf("number")},
                                                   {"formulas", threeOf(Json::array({"number", "string"}))},
                                                   {"choice", word},
                                                   {"choices", listOf(word)},
                                                   {"table", table},
                                                   {"tables", listOf(table)}};
    return schemas.at(kind);
}

Json schemaOf(const KeyTable& table) {
    static const std::regex link(R"(\[([^\]]*)\]\([^)]*\))");
    Json schema{{"type", "object"}, {"additionalProperties", false}};
    for (const Key* key : table.keys()) {
        Json& property = schema["properties"][std::string(key->name)] = schemaOf(*key, key->kind);
        property["description"] = std::regex_replace(std::string(key->meaning), link, "$1") +
                                  (key->usual.empty() ? "" : fmt::format("\n\nDefault: {}", key->usual));
        if (key->isNeeded) {
            schema["required"].push_back(key->name);
        }
    }
    return schema;
}

std::string linkTo(std::string_view id) {
    std::string anchor(id);
    std::erase(anchor, '.');
    return fmt::format("[{}](#{})", id, anchor);
}

std::string valuesOf(const Key& key) {
    std::vector<std::string> parts;
    if (!key.words.empty()) {
        parts.push_back(
            fmt::format(R"({}`"{}"`)", key.kind == "choices" ? "a list of " : "", fmt::join(key.words, R"("`, `")")));
    }
    if (!key.table.empty()) {
        parts.push_back((key.kind == "tables" ? "any number of " : "") + linkTo(key.table));
    }
    if (key.kind == "number" && key.range) {
        parts.push_back(fmt::format("{:g} to {:g}", key.range->low, key.range->high));
    }
    return parts.empty() ? std::string(key.kind) : fmt::format("{}", fmt::join(parts, " or "));
}

} // namespace

std::string sceneSchema() {
    Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "A Spindrift scene"}};
    schema.update(schemaOf(keyTables().front()));
    for (const KeyTable& table : keyTables() | std::views::drop(1)) {
        schema["definitions"][std::string(table.id)] = schemaOf(table);
    }
    return schema.dump(2) + '\n';
}

std::string sceneReference() {
    std::string page = R"(# Keys

Every key of a [scene](scenes.md), as `spindrift describe keys` prints them. A vector is three numbers, and formulas are three
numbers or formulas in quotes.
)";
    for (const KeyTable& table : keyTables()) {
        page += fmt::format("\n## {}\n", table.id);
        if (!table.about.empty()) {
            page +=
                fmt::format("\n{}{}\n", table.about,
                            table.also.empty() ? "" : fmt::format(" It takes the keys of a {}.", linkTo(table.also)));
        }
        page += table.ownKeys.empty() ? "" : "\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n";
        for (const Key& key : table.ownKeys) {
            page += fmt::format("| `{}` | {} | {} | {} |\n", key.name, valuesOf(key),
                                key.isNeeded ? "required" : key.usual, key.meaning);
        }
    }
    return page;
}

} // namespace spindrift
