#include "app/job.hpp"
#include "app/progress.hpp"
#include "sim/embedded.hpp"
#include "sim/errors.hpp"
#include "sim/stopwatch.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace spindrift {
namespace {

using Json = nlohmann::ordered_json;

/// A scene that runs untimed to `from`, and timed from there to `until` or for `steps`.
struct BenchCase {
    std::string name;
    std::string file;
    std::vector<std::string> overrides;
    double from = 0;
    double until = 0;
    std::int64_t steps = Simulation::noStepLimit;
    bool forCpu = false;
};

const std::vector<BenchCase>& benchCases() {
    const auto kleefsman = [](const std::string& spacing) {
        return std::vector<std::string>{"domain.spacing=" + spacing, "sph.support=4", "sph.sound_speed=45"};
    };
    static const std::vector<BenchCase> cases{
        {"sph-80k", "scenes/dam_break.toml", kleefsman("0.02"), 0.5, 0.6},
        {"sph-3m", "scenes/dam_break.toml", kleefsman("0.006"), 0.5, 0.6},
        {"sph-30m", "scenes/dam_break.toml", kleefsman("0.00282"), 0, 1, 200},
        {"sph-cpu", "app/cases/pillar.toml", {}, 0.3, 0.35, Simulation::noStepLimit, true}};
    return cases;
}

std::vector<BenchCase> chooseCases(const Options& options) {
    std::vector<BenchCase> chosen;
    std::vector<std::string> names;
    const bool hasGpu = options.cases.empty() && openDevice(options.device).device->info().backend != "cpu";
    for (const BenchCase& known : benchCases()) {
        names.push_back(known.name);
        if (options.cases.empty() && (known.forCpu ? options.device.backend == "auto" || !hasGpu : hasGpu)) {
            chosen.push_back(known);
        }
    }
    for (const std::string& name : options.cases) {
        const auto found = std::ranges::find(benchCases(), name, &BenchCase::name);
        if (found == benchCases().end()) {
            throw InputError(fmt::format(R"(there is no benchmark "{}"; there are {})", name, fmt::join(names, ", ")));
        }
        chosen.push_back(*found);
    }
    return chosen;
}

Json millisecondsByKernel(Device& device, Simulation& simulation) {
    constexpr int steps = 10;
    Json table;
    for (const auto& [name, seconds] : device.profile([&] { simulation.advanceSteps(steps); })) {
        table[name] = 1e3 * seconds / steps;
    }
    return table;
}

Json measure(const BenchCase& benchCase, Options options) {
    if (benchCase.forCpu && options.device.backend == "auto") {
        options.device.backend = "cpu";
    }
    const std::unique_ptr<Device> device = openDevice(options.device).device;
    options.overrides.insert(options.overrides.begin(), benchCase.overrides.begin(), benchCase.overrides.end());
    Simulation simulation(parseScene(embeddedFiles().at(benchCase.file), benchCase.name, {options.overrides}), *device);

    Progress progress(benchCase.name, options.quiet);
    const auto advance = [&](double time, std::int64_t stepLimit) {
        while (simulation.advanceToward(time, stepLimit)) {
            progress.update(std::max(simulation.time() / benchCase.until,
                                     static_cast<double>(simulation.steps()) / static_cast<double>(stepLimit)),
                            simulation.time(), simulation.steps());
        }
    };
    const bool shortened = options.steps != Simulation::noStepLimit;
    simulation.advanceSteps(2); // The first steps load the kernels.
    advance(shortened ? 0 : benchCase.from, Simulation::noStepLimit);

    const double startTime = simulation.time();
    const std::int64_t startStep = simulation.steps();
    const std::int64_t most =
        std::min(shortened ? options.steps : benchCase.steps, Simulation::noStepLimit - startStep);
    const Stopwatch stopwatch;
    advance(benchCase.until, startStep + std::max<std::int64_t>(most, 1));
    const double seconds = stopwatch.seconds();
    const std::int64_t steps = simulation.steps() - startStep;
    return {{"case", benchCase.name},
            {"backend", device->info().backend},
            {"device", device->info().name},
            {"size", simulation.plan().particles},
            {"steps", steps},
            {"ms_per_step", 1e3 * seconds / static_cast<double>(steps)},
            {"peak_device_bytes", device->peakBytes()},
            {"wall_seconds_per_simulated_second", seconds / (simulation.time() - startTime)},
            {"kernel_ms", millisecondsByKernel(*device, simulation)}};
}

void print(const Json& result) {
    fmt::print("{}: {} on {}\n", result["case"].get<std::string>(), result["backend"].get<std::string>(),
               result["device"].get<std::string>());
    fmt::print("  size {}, {} steps: {:.4g} ms a step, {:.4g} s per simulated second, {:.0f} MB\n",
               result["size"].get<std::int64_t>(), result["steps"].get<std::int64_t>(),
               result["ms_per_step"].get<double>(), result["wall_seconds_per_simulated_second"].get<double>(),
               result["peak_device_bytes"].get<double>() / 1e6);
    for (const auto& [name, milliseconds] : result["kernel_ms"].items()) {
        fmt::print("    {:<22}{:9.3f} ms\n", name, milliseconds.get<double>());
    }
    std::fflush(stdout);
}

} // namespace

void benchCommand(const Options& options) {
    Json results = Json::array();
    for (const BenchCase& benchCase : chooseCases(options)) {
        results.push_back(measure(benchCase, options));
        if (!options.json) {
            print(results.back());
        }
    }
    if (options.json) {
        fmt::print("{}\n", results.dump(2));
    }
}

} // namespace spindrift
