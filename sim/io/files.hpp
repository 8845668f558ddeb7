// Reading and writing files so that failure is never silent and earlier results are never lost unasked.
#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace spindrift {

/// Throws InputError, which calls the file `what` if it is too large.
std::string readBytes(const std::filesystem::path& path, std::size_t mostMebibytes, std::string_view what);
std::string_view withoutByteOrderMark(std::string_view text);
/// Both of those.
std::string readText(const std::filesystem::path& path, std::size_t mostMebibytes, std::string_view what);

/// Nothing unless all of the text is one, with a decimal point and perhaps a sign.
std::optional<double> finiteNumberIn(std::string_view text);
/// Of ASCII letters.
bool isSameInAnyCase(std::string_view first, std::string_view second);

/// With its dot.
std::string lowerCaseExtension(const std::filesystem::path& path);

/// Throws with the file's name and the system's reason.
void writeFile(const std::filesystem::path& path, std::string_view contents);

template <class T>
void writeBytes(std::ostream& file, std::span<T> values) {
    file.write(reinterpret_cast<const char*>(values.data()), static_cast<std::streamsize>(values.size_bytes()));
}

enum class Durability { Cached, OnDisk };

/// Writes a file beside its place, and moves it there once it is whole. OnDisk first waits for all that was written to
/// that disk, so that it outlasts a power cut together with what came before it.
void replaceFile(const std::filesystem::path& path, Durability durability,
                 const std::function<void(std::ostream&)>& fill);

/// Changes how a file ends, from so many bytes on. If that fails, it ends as it did.
void replaceTail(const std::filesystem::path& path, std::uintmax_t start, std::string_view before,
                 std::string_view now);

/// Makes a folder, and keeps other runs out of it while it lives. Throws InputError if one is there already.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    int descriptor_;
};

/// Makes a folder ready for output. If it holds files whose names `isOurs` knows, that is an InputError, unless
/// `overwrite` allows their removal. Other files are left alone.
void prepareFolder(const std::filesystem::path& folder, bool overwrite,
                   const std::function<bool(const std::string&)>& isOurs);

/// A table whose rows reach the file whole and at once.
class CsvWriter {
public:
    CsvWriter(std::filesystem::path path, const std::vector<std::string>& columns);
    /// Goes on after so many bytes of an earlier one, and drops the rest.
    CsvWriter(std::filesystem::path path, std::uintmax_t size);

    void writeRow(const std::vector<std::string>& cells);
    [[nodiscard]] std::uintmax_t size() const { return size_; }

private:
    std::filesystem::path path_;
    std::uintmax_t size_ = 0;
};

} // namespace spindrift
