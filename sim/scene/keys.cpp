#include "sim/scene/keys.hpp"

#include "sim/embedded.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <ranges>

namespace spindrift {
namespace {

using Node = toml::node_view<const toml::node>;

std::string_view textIn(Node node) {
    return node.value_or(std::string_view());
}

template <class Read>
auto listIn(Node node, const Read& read) {
    std::vector<decltype(read(node))> list;
    for (std::size_t index = 0; node[index]; ++index) {
        list.push_back(read(node[index]));
    }
    return list;
}

Key keyIn(Node node) {
    const Node range = node["range"];
    return {textIn(node["name"]),
            textIn(node["kind"]),
            node["needed"].value_or(false),
            textIn(node["table"]),
            range ? std::optional(Limits{range[0].value_or(0.0), range[1].value_or(0.0)}) : std::nullopt,
            listIn(node["words"], textIn),
            textIn(node["default"]),
            textIn(node["means"])};
}

KeyTable tableIn(Node node) {
    return {textIn(node["id"]), textIn(node["title"]), textIn(node["about"]), textIn(node["also"]),
            listIn(node["keys"], keyIn)};
}

} // namespace

std::vector<const Key*> KeyTable::keys() const {
    std::vector<const Key*> all(std::from_range, ownKeys | std::views::transform([](const Key& key) { return &key; }));
    if (!also.empty()) {
        all.append_range(keyTable(also).keys());
    }
    return all;
}

Words KeyTable::names() const {
    return {std::from_range, keys() | std::views::transform(&Key::name)};
}

const Key& KeyTable::key(std::string_view name) const {
    if (const auto found = std::ranges::find(ownKeys, name, &Key::name); found != ownKeys.end()) {
        return *found;
    }
    if (also.empty()) {
        throw std::logic_error(fmt::format(R"(keys.toml lacks "{}")", name));
    }
    return keyTable(also).key(name);
}

const std::vector<KeyTable>& keyTables() {
    static const toml::table document = toml::parse(embeddedFiles().at("sim/scene/keys.toml"));
    static const std::vector<KeyTable> tables = listIn(document["table"], tableIn);
    return tables;
}

const KeyTable& keyTable(std::string_view id) {
    return keyTables().at(std::ranges::find(keyTables(), id, &KeyTable::id) - keyTables().begin());
}

} // namespace spindrift
