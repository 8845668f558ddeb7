#include "sim/scene/inputs.hpp"

#include "sim/io/files.hpp"
#include "sim/scene/document.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <map>
#include <sstream>

namespace spindrift {

std::string fingerprintOf(const Scene& scene) {
    constexpr std::size_t mostMebibytes = 4096; // The scene's readers have their own limits.
    std::map<std::string, std::string> hashes;
    toml::table document = parseDocument(scene.text, scene.name, {});
    forEachPath(document, [&](std::string& path) {
        if (!hashes.contains(path) && std::filesystem::is_regular_file(path)) {
            const std::string bytes = readText(path, mostMebibytes, "an input");
            hashes[path] = fmt::format("a file with hash {:016x}", XXH3_64bits(bytes.data(), bytes.size()));
        }
        path = hashes[path];
    });
    std::ostringstream text;
    text << document;
    return text.str();
}

} // namespace spindrift
