#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace spindrift {

using Columns = std::map<std::string, std::vector<double>>;

/// A table of numbers under a row of names, of at most 64 MiB. Commas, semicolons or tabs part the cells, and with
/// semicolons a decimal comma serves. Names that are given here match in either case. Throws InputError with the file
/// and the line, as it does if one of `required` is not a column. Beside required columns, one that is not named may
/// have gaps.
Columns readCsv(const std::filesystem::path& path, const std::vector<std::string>& required = {},
                const std::vector<std::string>& optional = {});

} // namespace spindrift
