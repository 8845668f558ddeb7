#include "app/job.hpp"
#include "app/results.hpp"
#include "sim/stopwatch.hpp"

#include <nlohmann/json.hpp>

namespace spindrift {
namespace {

nlohmann::ordered_json summarize(Simulation& simulation, const Device& device, std::int64_t firstStep,
                                 const Stopwatch& stopwatch) {
    return {{"backend", device.info().backend},
            {"device", device.info().name},
            {"first_step", firstStep},
            {"steps", simulation.steps()},
            {"cells_per_rank", nlohmann::ordered_json::array({simulation.plan().cells})},
            {"simulated_time", std::min(simulation.time(), simulation.scene().end)},
            {"particles", simulation.statistics(simulation.time()).particles},
            {"cells", simulation.plan().cells},
            {"peak_device_bytes", device.peakBytes()},
            {"state_hash", fmt::format("{:016x}", simulation.stateHash())},
            {"wall_seconds", stopwatch.seconds()}};
}

} // namespace

void runCommand(const Options& options) {
    const Stopwatch stopwatch;
    const std::unique_ptr<Device> device = openAndAnnounce(options);
    // A new folder is made only once the scene has proved sound.
    std::optional<FolderLock> lock;
    if (std::filesystem::is_directory(options.output)) {
        lock.emplace(options.output);
    }
    std::optional<Checkpoint> from;
    if (options.resume && std::filesystem::exists(options.output / checkpointName)) {
        from = readCheckpoint(options.output / checkpointName);
    }
    Simulation simulation(loadSceneFor(options, *device, from), *device);
    requireFormats(simulation.scene());
    say(options.quiet, describeSize(simulation.scene(), simulation.plan()));
    if (from) {
        simulation.restore(std::exchange(from->state, {}));
        say(options.quiet,
            fmt::format("Going on from step {}, at t = {:.6g} s", simulation.steps(), simulation.time()));
    }
    if (!lock) {
        lock.emplace(options.output);
    }

    const std::int64_t firstStep = simulation.steps();
    Results(simulation, *device, options, from).write();
    const std::string summary = summarize(simulation, *device, firstStep, stopwatch).dump(2);
    replaceFile(options.output / "summary.json", Durability::Cached,
                [&](std::ostream& file) { file << summary << '\n'; });
    say(options.quiet,
        fmt::format("Ran {} steps to t = {:.4g} s in {:.1f} s; the results are in {}", simulation.steps() - firstStep,
                    std::min(simulation.time(), simulation.scene().end), stopwatch.seconds(), options.output.string()));
}

} // namespace spindrift
