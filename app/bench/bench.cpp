#include "app/bench/bench.hpp"

#include "app/job.hpp"
#include "app/poisson.hpp"
#include "sim/embedded.hpp"
#include "sim/stopwatch.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

namespace spindrift {
namespace {

/// A scene that runs untimed to `from`, and timed from there to `until` or for `steps`.
struct BenchCase {
    std::string name;
    std::string file; ///< none for what times frames, or a solve
    std::vector<std::string> overrides;
    double from = 0;
    double until = 0;
    std::int64_t steps = Simulation::noStepLimit;
    bool forCpu = false;
    bool readsGauges = false; ///< at their interval, while it is timed
};

const std::vector<BenchCase>& benchCases() {
    const auto kleefsman = [](const std::string& spacing) {
        return std::vector<std::string>{"domain.spacing=" + spacing, "sph.support=4", "sph.sound_speed=45"};
    };
    const auto lattice = [](const std::string& spacing) {
        return std::vector<std::string>{"domain.spacing=" + spacing, "solver='lbm'"};
    };
    const std::string vortex = "app/cases/validate/taylor_green.toml";
    static const std::vector<BenchCase> cases{
        {"sph-80k", "scenes/dam_break.toml", kleefsman("0.02"), 0.5, 0.6},
        {"sph-3m", "scenes/dam_break.toml", kleefsman("0.006"), 0.5, 0.6},
        {"sph-3m-solid", "app/cases/stirred.toml", kleefsman("0.006"), 0.5, 0.6, Simulation::noStepLimit, false, true},
        {"sph-30m", "scenes/dam_break.toml", kleefsman("0.00282"), 0, 1, 200},
        {"sph-cpu", "app/cases/pillar.toml", {}, 0.3, 0.35, Simulation::noStepLimit, true},
        {"nbody-1m", "app/cases/cluster.toml", {}, 0, 1, 10},
        {"marbles", "app/cases/heap.toml", {}, 1, 1.2},
        {"attractors-100m", "scenes/attractors.toml", {"domain.spacing=0.001218"}, 0.5, 5, 400},
        {"grid-64", vortex, {"domain.spacing=0.0981748"}, 8, 12},
        {"grid-256", vortex, {}, 0.1, 12, 20},
        {"grid-512", vortex, {"domain.spacing=0.01227185"}, 0.05, 12, 20},
        {"smoke-4m", "scenes/smoke_plume.toml", {"domain.spacing=0.0073"}, 1, 6, 50},
        {"flip-8m", "app/cases/column.toml", {}, 1, 1.2},
        {"flip-125k", "app/cases/column.toml", {"domain.spacing=0.015625"}, 1, 2},
        {"lbm-256", vortex, lattice("0.02454369"), 0.1, 12, 4800},
        {"lbm-512", vortex, lattice("0.01227185"), 0.02, 12, 960},
        {"lbm-256-wide", vortex, {"solver='lbm'", "lbm.storage=32"}, 0.1, 12, 4800},
        {"lbm-tunnel", "scenes/wind_tunnel.toml", {"domain.spacing=0.009765625"}, 0.01, 1, 1920, false, true},
        {"lbm-tunnel-odd",
         "scenes/wind_tunnel.toml",
         {"domain.spacing=0.01", "domain.min=[-1.5, -1.505, -1.015]", "domain.max=[3.5, 1.505, 1.015]"},
         0.01,
         1,
         1920,
         false,
         true},
        {"poisson-256", "", {}},
        {"render", "", {}},
        {"interop", "", {}}};
    return cases;
}

std::vector<const BenchCase*> chooseCases(const Options& options) {
    std::vector<const BenchCase*> chosen = casesNamed(options.cases, benchCases(), "benchmark");
    if (options.cases.empty()) {
        const bool hasGpu = openDevice(options.device).device->info().backend != "cpu";
        std::erase_if(chosen, [&](const BenchCase* known) {
            return known->forCpu ? hasGpu && options.device.backend != "auto" : !hasGpu;
        });
    }
    return chosen;
}

/// Bytes read and written.
double copiedPerSecond(Device& device) {
    constexpr int copies = 50;
    const int size = std::min(1 << 26, device.mostElements()) / (device.info().relativeSpeed > 10 ? 1 : 8);
    const Buffer<glm::fvec4> source = device.allocate<glm::fvec4>(size);
    Buffer<glm::fvec4> target = device.allocate<glm::fvec4>(size);
    device.copy(source, target);
    device.finish();
    const Stopwatch stopwatch;
    for (int copy = 0; copy < copies; ++copy) {
        device.copy(source, target);
    }
    device.finish();
    return 2.0 * copies * static_cast<double>(source.bytes()) / stopwatch.seconds();
}

void addParticleRates(const Simulation& simulation, Device& device, double stepsPerSecond, Json& result) {
    const auto count = static_cast<double>(simulation.plan().particles);
    if (simulation.scene().particles.interaction == Interaction::Gravity) {
        result["interactions_per_second"] = count * count * stepsPerSecond;
    } else if (simulation.scene().particles.interaction == Interaction::None) {
        // A step reads and writes a place and a motion.
        const double bytes = device.info().precision == Precision::Double ? sizeof(glm::dvec4) : sizeof(glm::fvec4);
        const double copied = copiedPerSecond(device);
        result["copy_bytes_per_second"] = copied;
        result["share_of_copy_bandwidth"] = 4 * bytes * count * stepsPerSecond / copied;
    }
}

Json measure(const BenchCase& benchCase, Options options) {
    if (benchCase.forCpu && options.device.backend == "auto") {
        options.device.backend = "cpu";
    }
    const std::unique_ptr<Device> device = openDevice(options.device).device;
    options.overrides.insert(options.overrides.begin(), benchCase.overrides.begin(), benchCase.overrides.end());
    Simulation simulation(parseScene(embeddedFiles().at(benchCase.file), benchCase.name, {options.overrides}), *device,
                          options.ranks);

    Progress progress(benchCase.name, options.quiet);
    const auto advance = [&](double time, std::int64_t stepLimit) {
        while (simulation.advanceToward(time, stepLimit)) {
            showProgress(progress, simulation, benchCase.until, stepLimit);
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
    const std::int64_t stepLimit = startStep + std::max<std::int64_t>(most, 1);
    while (simulation.time() < benchCase.until && simulation.steps() < stepLimit) {
        const double due =
            benchCase.readsGauges ? simulation.time() + simulation.scene().gaugeInterval : benchCase.until;
        advance(std::min(due, benchCase.until), stepLimit);
        if (benchCase.readsGauges) {
            simulation.gauges(simulation.time());
        }
    }
    const double seconds = stopwatch.seconds();
    const std::int64_t steps = simulation.steps() - startStep;
    const SolverPlan& plan = simulation.plan();
    Json result =
        benchResult(benchCase.name, *device, plan.particles > 0 ? plan.particles : plan.cells, steps, seconds);
    result["ranks"] = options.ranks.count();
    result["wall_seconds_per_simulated_second"] = seconds / (simulation.time() - startTime);
    if (simulation.scene().solver == "particles") {
        addParticleRates(simulation, *device, static_cast<double>(steps) / seconds, result);
    }
    if (simulation.scene().solver == "grid" || simulation.scene().solver == "flip") {
        result["iterations"] = simulation.statistics(simulation.time()).pressureIterations;
    }
    if (simulation.scene().solver == "lbm") {
        result["cell_updates_per_second"] = static_cast<double>(plan.cells * steps) / seconds;
    }
    const std::int64_t profiled = std::min<std::int64_t>(steps, 10);
    result["kernel_ms"] = millisecondsByKernel(*device, [&] { simulation.advanceSteps(profiled); }, profiled);
    return result;
}

/// The second of two solves, since the first loads the kernels.
Json measurePoisson(const BenchCase& benchCase, const Options& options) {
    constexpr int side = 256;
    const std::unique_ptr<Device> device = openDevice(options.device).device;
    PoissonCube cube(*device, side);
    cube.poseNoise();
    cube.solve();
    cube.poseNoise();
    const Stopwatch stopwatch;
    const int iterations = cube.solve().iterations;
    Json result = benchResult(benchCase.name, *device, std::int64_t{side} * side * side, 1, stopwatch.seconds());
    result["iterations"] = iterations;
    cube.poseNoise();
    result["kernel_ms"] = millisecondsByKernel(*device, [&] { cube.solve(); }, 1);
    return result;
}

void print(const Json& result) {
    const auto text = [&](const char* key) { return result[key].get<std::string>(); };
    const double milliseconds = result["ms_per_step"];
    if (result.contains("way")) {
        fmt::print("interop: {:<7} of {:>7}, {:<11} {:<22} {:8.3f} ms a frame, {:6.1f} times one thread's rate\n",
                   text("scene"), result["size"].get<std::int64_t>(), text("backend"), text("way"), milliseconds,
                   result["times_the_frame_rate_of_one_thread"].get<double>());
        return;
    }
    fmt::print("{}: {} on {}\n", text("case"), text("backend"), text("device"));
    fmt::print("  size {}, {} steps: {:.4g} ms a step, {:.0f} MB\n", result["size"].get<std::int64_t>(),
               result["steps"].get<std::int64_t>(), milliseconds, result["peak_device_bytes"].get<double>() / 1e6);
    if (result.contains("wall_seconds_per_simulated_second")) {
        fmt::print("  {:.4g} s per simulated second\n", result["wall_seconds_per_simulated_second"].get<double>());
    }
    if (result.contains("iterations")) {
        fmt::print("  {} iterations in the last pressure solve\n", result["iterations"].get<int>());
    }
    if (result.contains("interactions_per_second")) {
        fmt::print("  {:.4g} billion interactions a second\n", result["interactions_per_second"].get<double>() / 1e9);
    }
    if (result.contains("cell_updates_per_second")) {
        fmt::print("  {:.0f} million cell updates a second, {:.1f} bytes a cell\n",
                   result["cell_updates_per_second"].get<double>() / 1e6,
                   result["peak_device_bytes"].get<double>() / result["size"].get<double>() *
                       result["ranks"].get<double>());
    }
    if (result.contains("share_of_copy_bandwidth")) {
        fmt::print("  {:.1f} % of a copy's {:.0f} GB/s\n", 100 * result["share_of_copy_bandwidth"].get<double>(),
                   result["copy_bytes_per_second"].get<double>() / 1e9);
    }
    for (const auto& [name, part] : result["kernel_ms"].items()) {
        fmt::print("    {:<24}{:9.3f} ms\n", name, part.get<double>());
    }
}

void runCase(const BenchCase& benchCase, const Options& options, const std::function<void(const Json&)>& report) {
    if (benchCase.file.empty() && !options.ranks.isAlone()) {
        throw InputError(benchCase.name + " takes one rank; only the sph and lbm cases take several");
    }
    if (benchCase.name == "interop") {
        benchInterop(options, report);
    } else if (benchCase.name == "render") {
        benchRender(options, report);
    } else {
        report(benchCase.file.empty() ? measurePoisson(benchCase, options) : measure(benchCase, options));
    }
}

} // namespace

Json benchResult(const std::string& name, const Device& device, std::int64_t size, std::int64_t steps, double seconds) {
    return {{"case", name},
            {"backend", device.info().backend},
            {"device", device.info().name},
            {"size", size},
            {"steps", steps},
            {"ms_per_step", 1e3 * seconds / static_cast<double>(steps)},
            {"peak_device_bytes", device.peakBytes()}};
}

Json millisecondsByKernel(Device& device, const std::function<void()>& work, std::int64_t steps) {
    Json table;
    for (const auto& [name, seconds] : device.profile(work)) {
        table[name] = 1e3 * seconds / static_cast<double>(steps);
    }
    return table;
}

void benchCommand(const Options& options) {
    Json results = Json::array();
    const auto report = [&](const Json& result) {
        results.push_back(result);
        if (!options.json && options.ranks.isFirst()) {
            print(result);
            std::fflush(stdout);
        }
    };
    for (const BenchCase* benchCase : chooseCases(options)) {
        try {
            runCase(*benchCase, options, report);
        } catch (const InputError& refusal) {
            if (!options.cases.empty()) {
                throw;
            }
            say(!options.ranks.isFirst(), fmt::format("Left out {}: {}", benchCase->name, refusal.what()));
        }
    }
    if (options.json && options.ranks.isFirst()) {
        fmt::print("{}\n", results.dump(2));
    }
}

} // namespace spindrift
