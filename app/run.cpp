#include "app/job.hpp"
#include "app/progress.hpp"
#include "sim/errors.hpp"
#include "sim/io/files.hpp"
#include "sim/stopwatch.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace spindrift {
namespace {

std::string asCell(double value) {
    return fmt::format("{:.8g}", value + 0.0); // Adding zero turns -0 into 0.
}

std::string asTime(double seconds) {
    return fmt::format("{:.12g}", seconds);
}

void prepareOutput(const Options& options) {
    std::error_code absent;
    if (std::filesystem::equivalent(options.scene, options.output / "scene.toml", absent)) {
        throw InputError(
            fmt::format("{} would be replaced by this run's record of it; choose another folder", options.scene));
    }
    prepareFolder(options.output, options.overwrite, [](const std::string& name) {
        return name == "gauges.csv" || name == "stats.csv" || name == "summary.json" || name == "scene.toml";
    });
}

Series gaugeSeries(Simulation& simulation, const std::filesystem::path& path) {
    std::vector<std::string> columns = gaugeColumns(simulation.scene().gauges);
    columns.insert(columns.begin(), "time");
    return {simulation.scene().gaugeInterval,
            [&simulation, table = std::make_shared<CsvWriter>(path, columns)](double time) {
                std::vector<std::string> row{asTime(time)};
                for (const double reading : simulation.gauges(time)) {
                    row.push_back(asCell(reading));
                }
                table->writeRow(row);
            }};
}

Series statisticsSeries(Simulation& simulation, const std::filesystem::path& path) {
    const std::vector<std::string> columns{"time",    "steps",   "max_speed", "kinetic_energy", "particles",
                                           "emitted", "removed", "volume",    "refused"};
    return {1 / simulation.scene().framesPerSecond,
            [&simulation, table = std::make_shared<CsvWriter>(path, columns)](double time) {
                const Statistics now = simulation.statistics(time);
                table->writeRow({asTime(time), fmt::to_string(simulation.steps()), asCell(now.maxSpeed),
                                 asCell(now.kineticEnergy), fmt::to_string(now.particles), fmt::to_string(now.emitted),
                                 fmt::to_string(now.removed), asCell(now.volume), fmt::to_string(now.refused)});
            }};
}

nlohmann::ordered_json summarize(Simulation& simulation, const Device& device, const Stopwatch& stopwatch) {
    return {{"backend", device.info().backend},
            {"device", device.info().name},
            {"first_step", 0},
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
    Simulation simulation(loadSceneFor(options, *device), *device);
    say(options.quiet, describeSize(simulation.scene(), simulation.plan()));

    prepareOutput(options);
    writeFile(options.output / "scene.toml", simulation.scene().text);
    play(simulation,
         {gaugeSeries(simulation, options.output / "gauges.csv"),
          statisticsSeries(simulation, options.output / "stats.csv")},
         options);
    writeFile(options.output / "summary.json", summarize(simulation, *device, stopwatch).dump(2) + '\n');
    say(options.quiet,
        fmt::format("Ran {} steps to t = {:.4g} s in {:.1f} s; the results are in {}", simulation.steps(),
                    std::min(simulation.time(), simulation.scene().end), stopwatch.seconds(), options.output.string()));
}

} // namespace spindrift
