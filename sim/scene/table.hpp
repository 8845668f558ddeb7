// Typed reading of a TOML table, with errors that give the file, the line and a way out.
#pragma once

#include "sim/scene/formula.hpp"
#include "sim/scene/keys.hpp"

#include <glm/glm.hpp>
#include <toml++/toml.h>

#include <optional>
#include <string>
#include <vector>

namespace spindrift {

/// `; did you mean "WORD"?` for the nearest of the words.
std::string suggestion(std::string_view typed, const Words& words);

/// "file:line", or the option that a node came from.
std::string locate(const toml::source_region& source);

class Table {
public:
    /// Refuses any key that is not declared. Where no limits or words are given below, the declared ones hold.
    Table(const toml::table& table, const KeyTable& keys);

    [[nodiscard]] bool has(std::string_view key) const { return table_->contains(key); }
    [[nodiscard]] std::string where() const { return locate(table_->source()); }
    [[nodiscard]] const toml::node& required(std::string_view key) const;

    [[nodiscard]] double number(std::string_view key, std::optional<Limits> limits = {}) const;
    [[nodiscard]] std::optional<double> optionalNumber(std::string_view key, std::optional<Limits> limits = {}) const;
    [[nodiscard]] glm::dvec3 vector(std::string_view key) const;
    [[nodiscard]] std::optional<glm::dvec3> optionalVector(std::string_view key) const;
    /// Three numbers or formulas; `example` goes into the error.
    [[nodiscard]] VectorFormulas formulas(std::string_view key, std::string_view example) const;
    [[nodiscard]] VectorFormulas formulasInTime(std::string_view key) const;
    [[nodiscard]] bool flag(std::string_view key) const;
    [[nodiscard]] std::string text(std::string_view key) const;
    [[nodiscard]] std::string choice(std::string_view key) const { return choice(key, wordsOf(key)); }
    [[nodiscard]] std::string choice(std::string_view key, const Words& words) const;
    [[nodiscard]] const Words& wordsOf(std::string_view key) const { return keys_->key(key).words; }
    /// A list of such words, each once.
    [[nodiscard]] std::vector<std::string> choices(std::string_view key, const Words& words) const;

    /// An empty table where the key is absent.
    [[nodiscard]] Table child(std::string_view key) const;
    [[nodiscard]] std::vector<Table> children(std::string_view key) const;

    /// Throws InputError about a key: `file:line: "key" in [table] COMPLAINT`.
    [[noreturn]] void reject(std::string_view key, std::string_view complaint) const;
    /// The same about the first of these keys that is there.
    void rejectAny(const Words& keys, std::string_view complaint) const;
    /// The same about the whole table.
    [[noreturn]] void reject(std::string_view complaint) const;

private:
    const toml::table* table_;
    const KeyTable* keys_;
};

} // namespace spindrift
