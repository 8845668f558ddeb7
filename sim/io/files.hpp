// Reading and writing files so that failure is never silent and earlier results are never lost unasked.
#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

namespace spindrift {

/// Without a byte-order mark. Throws InputError, which calls the file `what` if it is too large.
std::string readText(const std::filesystem::path& path, std::size_t mostMebibytes, std::string_view what);

/// With its dot.
std::string lowerCaseExtension(const std::filesystem::path& path);

/// Throws with the file's name and the system's reason.
void writeFile(const std::filesystem::path& path, std::string_view contents);

/// Makes a folder ready for output. If it holds files whose names `isOurs` knows, that is an InputError, unless
/// `overwrite` allows their removal. Other files are left alone.
void prepareFolder(const std::filesystem::path& folder, bool overwrite,
                   const std::function<bool(const std::string&)>& isOurs);

/// A table whose rows reach the file whole and at once.
class CsvWriter {
public:
    CsvWriter(std::filesystem::path path, const std::vector<std::string>& columns);
    void writeRow(const std::vector<std::string>& cells);

private:
    std::filesystem::path path_;
    std::ofstream file_;
};

} // namespace spindrift
