#include "sim/io/csv.hpp"

#include "sim/errors.hpp"
#include "sim/io/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>

namespace spindrift {
namespace {

/// Without their spaces and quotes, or the empty cells that a spreadsheet leaves at the end.
std::vector<std::string> cellsOf(const std::string& line) {
    constexpr const char* padding = " \t\r\"";
    std::vector<std::string> cells;
    std::istringstream text(line);
    for (std::string cell; std::getline(text, cell, ',');) {
        cell.erase(cell.find_last_not_of(padding) + 1);
        cells.push_back(cell.erase(0, cell.find_first_not_of(padding)));
    }
    while (!cells.empty() && cells.back().empty()) {
        cells.pop_back();
    }
    return cells;
}

double numberIn(const std::string& cell, const std::string& where) {
    double value = 0;
    const char* end = cell.data() + cell.size();
    const auto [stop, error] = std::from_chars(cell.data() + (cell.starts_with('+') ? 1 : 0), end, value);
    if (error != std::errc() || stop != end || !std::isfinite(value)) {
        throw InputError(fmt::format(R"({}: "{:.40}" is not a number)", where, cell));
    }
    return value;
}

Columns columnsNamed(const std::vector<std::string>& names, const std::vector<std::string>& required,
                     const std::string& where) {
    Columns columns;
    for (const std::string& name : names) {
        if (!columns.try_emplace(name).second) {
            throw InputError(fmt::format(R"({}: two columns are called "{:.40}")", where, name));
        }
    }
    for (const std::string& name : required) {
        if (!columns.contains(name)) {
            throw InputError(fmt::format(R"({}: no column is called "{}"; the first row must name them, with commas )"
                                         "between, in UTF-8",
                                         where, name));
        }
    }
    return columns;
}

} // namespace

Columns readCsv(const std::filesystem::path& path, const std::vector<std::string>& required) {
    std::istringstream lines(readText(path, 64, "a table"));
    std::vector<std::string> names;
    Columns columns;
    std::string line;
    for (int number = 1; std::getline(lines, line); ++number) {
        const std::vector<std::string> cells = cellsOf(line);
        const std::string where = fmt::format("{}:{}", path.string(), number);
        if (cells.empty()) {
            continue;
        }
        if (names.empty()) {
            names = cells;
            columns = columnsNamed(names, required, where);
            continue;
        }
        if (cells.size() != names.size()) {
            throw InputError(fmt::format("{}: {} cells stand under {} names; write decimals with a point", where,
                                         cells.size(), names.size()));
        }
        for (std::size_t column = 0; column < cells.size(); ++column) {
            columns[names[column]].push_back(numberIn(cells[column], where));
        }
    }
    if (names.empty() || columns[names[0]].empty()) {
        throw InputError(fmt::format("{}: there is no row of numbers", path.string()));
    }
    return columns;
}

} // namespace spindrift
