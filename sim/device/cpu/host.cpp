#include "sim/device/cpu/host.hpp"

#include <fstream>
#include <optional>

#include <unistd.h>

namespace spindrift {
namespace {

/// What follows the separator on the first line of one of Linux's files that starts with a name.
std::optional<std::string> valueIn(const std::filesystem::path& path, const std::string& name,
                                   const std::string& separator) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        const std::size_t at = line.find(separator);
        if (line.starts_with(name) && at != std::string::npos) {
            return line.substr(at + separator.size());
        }
    }
    return std::nullopt;
}

} // namespace

std::string processorName() {
    return valueIn("/proc/cpuinfo", "model name", ": ").value_or("CPU");
}

// Each control group above the process may have a limit. Cached files count toward that, but give way.
std::size_t freeHostBytes(const std::filesystem::path& root) {
    const std::optional<std::string> kibibytes = valueIn(root / "proc/meminfo", "MemAvailable", ": ");
    std::size_t free = kibibytes ? std::stoull(*kibibytes) * 1024
                                 : static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    std::filesystem::path group = root / "sys/fs";
    for (const std::filesystem::path& part :
         std::filesystem::path("cgroup" + valueIn(root / "proc/self/cgroup", "0::", "::").value_or(""))) {
        group /= part;
        if (std::size_t limit = 0; std::ifstream(group / "memory.max") >> limit) {
            const std::size_t used = std::stoull(valueIn(group / "memory.stat", "anon ", " ").value_or("0"));
            free = std::min(free, limit - std::min(used, limit));
        }
    }
    return free;
}

} // namespace spindrift
