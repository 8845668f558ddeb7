#pragma once

#include "sim/device/backends.hpp"
#include "sim/simulation.hpp"

#include <filesystem>

namespace spindrift {

/// The command line. Each command offers the part that makes sense for it.
struct Options {
    std::string scene = "dam_break";
    std::vector<std::string> overrides;
    Ranks ranks; ///< more than one only for `run` and `bench`
    DeviceOptions device;
    std::filesystem::path output;
    std::int64_t steps = Simulation::noStepLimit;
    std::optional<glm::ivec2> size;
    bool noInterop = false;
    bool resume = false;
    std::optional<std::filesystem::path> from; ///< a checkpoint, or a run's folder
    bool overwrite = false;
    bool quiet = false;
    bool json = false;
    std::vector<std::string> cases;
    std::optional<std::filesystem::path> reference;
    std::optional<bool> coarse;
};

/// Each throws on failure: InputError for exit status 2, and anything else for 1.
void runCommand(const Options& options);
void recordCommand(const Options& options);
void viewCommand(const Options& options);
void checkCommand(const Options& options);
void validateCommand(const Options& options);
void benchCommand(const Options& options);
void scenesCommand(const Options& options);
void newCommand(const Options& options);
void devicesCommand(const Options& options);

} // namespace spindrift
