#include "tests/support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <memory>
#include <sstream>

namespace spindrift::test {

TemporaryFolder::TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "spindrift-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
        throw std::runtime_error("cannot make " + name);
    }
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string readText(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

std::filesystem::path sharedFile(const std::string& name) {
    const char* folder = std::getenv("SPINDRIFT_SHARED");
    return std::filesystem::path(folder != nullptr ? folder : SPINDRIFT_SOURCE_DIR "/../shared") / name;
}

} // namespace spindrift::test
