#pragma once

#include "sim/io/csv.hpp"
#include "sim/io/image.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace spindrift::test {

/// A fresh folder that is removed afterwards.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

std::string readText(const std::filesystem::path& path);

/// A file of the published references, which lie in ../shared or where SPINDRIFT_SHARED says. It may be absent.
std::filesystem::path sharedFile(const std::string& name);

} // namespace spindrift::test
