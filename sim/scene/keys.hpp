// The keys of a scene, as keys.toml declares them.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace spindrift {

/// The values that a number may take, ends included.
struct Limits {
    double low;
    double high;
};

using Words = std::vector<std::string_view>;

struct Key {
    std::string_view name;
    /// number, vector, formulas, flag, text, choice, choices, table or tables; or two of those, with " or " between
    std::string_view kind;
    bool isNeeded = false;
    std::string_view table; ///< the id of what it holds
    std::optional<Limits> range;
    Words words;
    std::string_view usual;
    std::string_view meaning; ///< in Markdown
};

struct KeyTable {
    std::string_view id;
    std::string_view title;
    std::string_view about;
    std::string_view also; ///< the id of a table whose keys it has too
    std::vector<Key> ownKeys;

    [[nodiscard]] std::vector<const Key*> keys() const;
    [[nodiscard]] Words names() const;
    /// Throws std::logic_error if there is none.
    [[nodiscard]] const Key& key(std::string_view name) const;
};

/// The first is the scene's own.
const std::vector<KeyTable>& keyTables();
const KeyTable& keyTable(std::string_view id);

} // namespace spindrift
