#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace spindrift {

using Columns = std::map<std::string, std::vector<double>>;

/// A table of numbers under a row of names, with commas between them, of at most 64 MiB. Throws InputError with the
/// file and the line, as it does if one of `required` is not a column.
Columns readCsv(const std::filesystem::path& path, const std::vector<std::string>& required = {});

} // namespace spindrift
