#include "sim/io/files.hpp"

#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <ranges>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace spindrift {
namespace {

constexpr std::string_view partialEnding = ".partial";

[[noreturn]] void failToWrite(const std::filesystem::path& path, int reason) {
    throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), std::strerror(reason)));
}

bool writeAt(const std::filesystem::path& path, std::uintmax_t start, std::string_view contents) {
    std::ofstream file(path, std::ios::binary | std::ios::in);
    return file && file.seekp(static_cast<std::streamoff>(start)) && file << contents && file.flush();
}

void makeFolder(const std::filesystem::path& folder) {
    if (std::filesystem::exists(folder) && !std::filesystem::is_directory(folder)) {
        throw InputError(fmt::format("{} is a file, and the output needs a folder", folder.string()));
    }
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        throw std::runtime_error(fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
    }
}

int openFolder(const std::filesystem::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        failToWrite(folder, errno);
    }
    return descriptor;
}

/// Returns errno, or zero.
int flushDiskOf(const std::filesystem::path& file) {
    const int folder = openFolder(std::filesystem::absolute(file).parent_path());
    const int reason = syncfs(folder) == 0 ? 0 : errno;
    close(folder);
    return reason;
}

/// Sends a file on its way to the disk, so that the next flush has little to wait for. It is only a hint.
void startFlushing(const std::filesystem::path& file) {
    const int descriptor = open(file.c_str(), O_WRONLY | O_CLOEXEC);
    sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
    close(descriptor);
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

std::string readBytes(const std::filesystem::path& path, std::size_t mostMebibytes, std::string_view what) {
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
    return text;
}

std::string_view withoutByteOrderMark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string readText(const std::filesystem::path& path, std::size_t mostMebibytes, std::string_view what) {
    return std::string(withoutByteOrderMark(readBytes(path, mostMebibytes, what)));
}

std::optional<double> finiteNumberIn(std::string_view text) {
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    double value = 0;
    const char* end = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
    return error == std::errc() && stop == end && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

bool isSameInAnyCase(std::string_view first, std::string_view second) {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return std::ranges::equal(first, second, {}, lower, lower);
}

std::string lowerCaseExtension(const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return extension;
}

void writeFile(const std::filesystem::path& path, std::string_view contents) {
    std::ofstream file(path, std::ios::binary);
    if (!(file << contents).flush()) {
        failToWrite(path, errno);
    }
}

void replaceFile(const std::filesystem::path& path, Durability durability,
                 const std::function<void(std::ostream&)>& fill) {
    const std::filesystem::path partial = path.string() + std::string(partialEnding);
    std::ofstream file(partial, std::ios::binary);
    if (file) {
        fill(file);
        file.close();
    }
    int reason = file ? 0 : errno;
    reason = reason == 0 && durability == Durability::OnDisk ? flushDiskOf(partial) : reason;
    if (!file || reason != 0 || std::rename(partial.c_str(), path.c_str()) != 0) {
        reason = reason != 0 ? reason : errno;
        std::remove(partial.c_str());
        failToWrite(path, reason);
    }
    startFlushing(path);
}

void replaceTail(const std::filesystem::path& path, std::uintmax_t start, std::string_view before,
                 std::string_view now) {
    if (!writeAt(path, start, now)) {
        const int reason = errno;
        std::error_code ignored;
        std::filesystem::resize_file(path, start + before.size(), ignored);
        writeAt(path, start, before);
        failToWrite(path, reason);
    }
}

FolderLock::FolderLock(const std::filesystem::path& folder) {
    makeFolder(folder);
    descriptor_ = openFolder(folder);
    // Some network file systems cannot lock a folder, and that must not stop the run.
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(descriptor_);
        throw InputError(
            fmt::format("another run is writing to {}; wait for it, or choose another folder", folder.string()));
    }
}

FolderLock::~FolderLock() {
    close(descriptor_);
}

void prepareFolder(const std::filesystem::path& folder, bool overwrite,
                   const std::function<bool(const std::string&)>& isOurs) {
    makeFolder(folder);
    std::vector<std::filesystem::path> earlier;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
        const std::filesystem::path name = entry.path().filename();
        if (isOurs((name.extension() == partialEnding ? name.stem() : name).string())) {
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

CsvWriter::CsvWriter(std::filesystem::path path, const std::vector<std::string>& columns) : path_(std::move(path)) {
    writeFile(path_, "");
    writeRow(columns | std::views::transform(asCsvText) | std::ranges::to<std::vector>());
}

CsvWriter::CsvWriter(std::filesystem::path path, std::uintmax_t size) : path_(std::move(path)), size_(size) {
    std::filesystem::resize_file(path_, size);
}

void CsvWriter::writeRow(const std::vector<std::string>& cells) {
    const std::string row = fmt::format("{}\n", fmt::join(cells, ","));
    replaceTail(path_, size_, "", row);
    size_ += row.size();
}

} // namespace spindrift
