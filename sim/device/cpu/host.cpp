#include "sim/device/cpu/host.hpp"

#include <fstream>
#include <optional>

#include <unistd.h>

namespace spindrift {
namespace {

/// The value on the first "name: value" line of one of Linux's /proc files.
std::optional<std::string> procValue(const char* path, const std::string& name) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        const std::size_t colon = line.find(": ");
        if (line.starts_with(name) && colon != std::string::npos) {
            return line.substr(colon + 2);
        }
    }
    return std::nullopt;
}

} // namespace

std::string processorName() {
    return procValue("/proc/cpuinfo", "model name").value_or("CPU");
}

std::size_t freeHostBytes() {
    if (const std::optional<std::string> kibibytes = procValue("/proc/meminfo", "MemAvailable")) {
        return std::stoull(*kibibytes) * 1024;
    }
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

} // namespace spindrift
