#include "sim/io/csv.hpp"

#include "sim/io/files.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <sstream>

namespace spindrift {
namespace {

/// Without their spaces and quotes, or the empty cells that a spreadsheet leaves at the end.
std::vector<std::string> cellsOf(const std::string& line, char separator) {
    constexpr const char* padding = " \t\r\"";
    std::vector<std::string> cells;
    std::istringstream text(line);
    for (std::string cell; std::getline(text, cell, separator);) {
        cell.erase(cell.find_last_not_of(padding) + 1);
        cells.push_back(cell.erase(0, cell.find_first_not_of(padding)));
    }
    while (!cells.empty() && cells.back().empty()) {
        cells.pop_back();
    }
    return cells;
}

double numberIn(const std::string& cell, char decimalMark, const std::string& where, const std::string& column) {
    std::string digits = cell;
    std::ranges::replace(digits, decimalMark, '.');
    const std::optional<double> value = finiteNumberIn(digits);
    if (!value) {
        throw InputError(fmt::format(R"({}: "{:.40}" is not a number, in the column "{:.40}")", where, cell, column));
    }
    return *value;
}

void respell(std::vector<std::string>& names, const std::vector<std::string>& known) {
    for (const std::string& spelling : known) {
        std::ranges::replace_if(
            names, [&](const std::string& name) { return isSameInAnyCase(name, spelling); }, spelling);
    }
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
            throw InputError(
                fmt::format(R"({}: no column is called "{}"; the first row must name them, in UTF-8)", where, name));
        }
    }
    return columns;
}

} // namespace

Columns readCsv(const std::filesystem::path& path, const std::vector<std::string>& required,
                const std::vector<std::string>& optional) {
    std::string text = readText(path, 64, "a table");
    if (!text.contains('\n')) {
        std::ranges::replace(text, '\r', '\n');
    }
    const std::size_t firstMark = text.find_first_of(",;\t", text.find_first_not_of(" \t\r\n"));
    const char separator = firstMark == std::string::npos ? ',' : text[firstMark];
    const char decimalMark = separator == ';' ? ',' : '.'; // Between tabs, 1,234 could be either.
    const auto mayBeEmpty = [&](const std::string& name) {
        return !required.empty() && !std::ranges::contains(required, name) && !std::ranges::contains(optional, name);
    };
    std::istringstream lines(std::move(text));
    std::vector<std::string> names;
    Columns columns;
    std::string line;
    for (int number = 1; std::getline(lines, line); ++number) {
        std::vector<std::string> cells = cellsOf(line, separator);
        const std::string where = fmt::format("{}:{}", path.string(), number);
        if (cells.empty()) {
            continue;
        }
        if (names.empty()) {
            names = cells;
            respell(names, required);
            respell(names, optional);
            columns = columnsNamed(names, required, where);
            continue;
        }
        while (cells.size() < names.size() && mayBeEmpty(names[cells.size()])) {
            cells.emplace_back();
        }
        if (cells.size() != names.size()) {
            throw InputError(
                fmt::format("{}: {} cells stand under {} names; {}", where, cells.size(), names.size(),
                            cells.size() > names.size() ? "write decimals with a point" : "fill each of them"));
        }
        for (std::size_t column = 0; column < cells.size(); ++column) {
            const std::string& name = names[column];
            columns[name].push_back(mayBeEmpty(name) && cells[column].empty()
                                        ? std::nan("")
                                        : numberIn(cells[column], decimalMark, where, name));
        }
    }
    if (names.empty() || columns[names[0]].empty()) {
        throw InputError(fmt::format("{}: there is no row of numbers", path.string()));
    }
    return columns;
}

} // namespace spindrift
