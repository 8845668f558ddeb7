#include "app/job.hpp"
#include "app/results.hpp"
#include "sim/stopwatch.hpp"

#include <nlohmann/json.hpp>

namespace spindrift {
namespace {

nlohmann::ordered_json summarize(Simulation& simulation, const Device& device, std::int64_t firstStep,
                                 const Stopwatch& stopwatch) {
    const SolverPlan& plan = simulation.plan();
    const Ranks& ranks = simulation.ranks();
    const Statistics statistics = simulation.statistics(simulation.time());
    const std::int64_t ownCells =
        plan.layers ? plan.cells / plan.layers->total * plan.layers->owned().count : plan.cells;
    return {{"backend", device.info().backend},
            {"device", device.info().name},
            {"first_step", firstStep},
            {"steps", simulation.steps()},
            {"cells_per_rank", ranks.gather(ownCells)},
            {"particles_per_rank", ranks.gather(statistics.ownParticles.value_or(statistics.particles))},
            {"simulated_time", std::min(simulation.time(), simulation.scene().end)},
            {"particles", statistics.particles},
            {"cells", plan.cells},
            {"peak_device_bytes", std::ranges::max(ranks.gather(device.peakBytes()))},
            {"state_hash", fmt::format("{:016x}", simulation.stateHash())},
            {"wall_seconds", stopwatch.seconds()}};
}

void requireOneJob(const Scene& scene, const Options& options, const Device& device) {
    const std::size_t own = std::hash<std::string>()(
        fmt::format("{} {} {} {}", scene.text, options.output.string(), options.steps, device.info().backend));
    if (std::ranges::count(options.ranks.gather(own), own) != options.ranks.count()) {
        throw InputError("the ranks differ in their scene, options or back end; all must be given the same, and have "
                         "the same kind of device");
    }
}

} // namespace

void runCommand(const Options& options) {
    const Stopwatch stopwatch;
    const std::unique_ptr<Device> device = openAndAnnounce(options);
    // A new folder is made only once the scene has proved sound.
    std::optional<FolderLock> lock;
    const Ranks& ranks = options.ranks;
    if (ranks.isFirst() && std::filesystem::is_directory(options.output)) {
        lock.emplace(options.output);
    }
    std::optional<Checkpoint> from;
    if (ranks.any(options.resume && std::filesystem::exists(options.output / checkpointName))) {
        from = readCheckpoint(options.output / checkpointName);
    }
    Scene scene = loadSceneFor(options, *device, from);
    requireOneJob(scene, options, *device);
    Simulation simulation(std::move(scene), *device, ranks);
    requireFormats(simulation.scene());
    say(options.quiet, describeSize(simulation.scene(), simulation.plan()));
    if (from) {
        simulation.restore(*from->state);
        say(options.quiet,
            fmt::format("Going on from step {}, at t = {:.6g} s", simulation.steps(), simulation.time()));
    }
    ranks.meet();
    if (ranks.isFirst() && !lock) {
        lock.emplace(options.output);
    }

    const std::int64_t firstStep = simulation.steps();
    Results(simulation, *device, options, from).write();
    const std::string summary = summarize(simulation, *device, firstStep, stopwatch).dump(2);
    if (ranks.isFirst()) {
        replaceFile(options.output / "summary.json", Durability::Cached,
                    [&](std::ostream& file) { file << summary << '\n'; });
    }
    say(options.quiet,
        fmt::format("Ran {} steps to t = {:.4g} s in {:.1f} s; the results are in {}", simulation.steps() - firstStep,
                    std::min(simulation.time(), simulation.scene().end), stopwatch.seconds(), options.output.string()));
}

} // namespace spindrift
