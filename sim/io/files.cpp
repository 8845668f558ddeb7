#include "sim/io/files.hpp"

#include "sim/errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <ranges>

namespace spindrift {
namespace {

void append(std::ofstream& file, const std::filesystem::path& path, std::string_view contents) {
    if (!file.write(contents.data(), static_cast<std::streamsize>(contents.size())).flush()) {
        throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
    }
}

/// Quotes as RFC 4180 says, and puts an apostrophe before what a spreadsheet would run as a formula.
std::string asCsvText(const std::string& text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char letter : text) {
        cell.append(letter == '"' ? 2 : 1, letter);
    }
    return text.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

} // namespace

std::string readText(const std::filesystem::path& path, std::size_t mostMebibytes, std::string_view what) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    std::ifstream file(path, std::ios::binary);
    std::string text;
    std::string block(1 << 16, '\0');
    while (file && text.size() <= mostMebibytes << 20) {
        file.read(block.data(), static_cast<std::streamsize>(block.size()));
        text.append(block, 0, static_cast<std::size_t>(file.gcount()));
    }
    if (!file.is_open() || file.bad()) {
        throw InputError(fmt::format("{}: cannot read it: {}", path.string(), std::strerror(errno)));
    }
    if (text.size() > mostMebibytes << 20) {
        throw InputError(fmt::format("{}: {} may be at most {} MiB; is this one?", path.string(), what, mostMebibytes));
    }
    return text.erase(0, text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

std::string lowerCaseExtension(const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return extension;
}

void writeFile(const std::filesystem::path& path, std::string_view contents) {
    std::ofstream file(path, std::ios::binary);
    append(file, path, contents);
}

void prepareFolder(const std::filesystem::path& folder, bool overwrite,
                   const std::function<bool(const std::string&)>& isOurs) {
    if (std::filesystem::exists(folder) && !std::filesystem::is_directory(folder)) {
        throw InputError(fmt::format("{} is a file, and the output needs a folder", folder.string()));
    }
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        throw std::runtime_error(fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
    }
    std::vector<std::filesystem::path> earlier;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
        if (isOurs(entry.path().filename().string())) {
            earlier.push_back(entry.path());
        }
    }
    if (!earlier.empty() && !overwrite) {
        throw InputError(fmt::format("{} already holds {}; choose another folder, or add --overwrite", folder.string(),
                                     std::ranges::min(earlier).filename().string()));
    }
    for (const std::filesystem::path& path : earlier) {
        std::filesystem::remove(path);
    }
}

CsvWriter::CsvWriter(std::filesystem::path path, const std::vector<std::string>& columns)
    : path_(std::move(path)), file_(path_, std::ios::binary) {
    writeRow(columns | std::views::transform(asCsvText) | std::ranges::to<std::vector>());
}

void CsvWriter::writeRow(const std::vector<std::string>& cells) {
    append(file_, path_, fmt::format("{}\n", fmt::join(cells, ",")));
}

} // namespace spindrift
