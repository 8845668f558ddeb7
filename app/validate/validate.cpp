#include "app/job.hpp"
#include "app/signals.hpp"
#include "app/validate/case.hpp"
#include "sim/embedded.hpp"
#include "sim/io/files.hpp"
#include "sim/stopwatch.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace spindrift {
namespace {

constexpr double slowestForFullSize = 20; ///< in DeviceInfo::relativeSpeed; the longest case then takes minutes

/// A case that is ready to run. All of its input has been read.
struct Trial {
    const ValidationCase& of;
    std::string summary;
    Scene scene;
    std::map<std::string, Columns> tables;
    bool isCoarse;
};

Trial prepare(const ValidationCase& chosen, const Options& options, bool isCoarse) {
    const std::string_view text = embeddedFiles().at(
        fmt::format("app/cases/validate/{}.toml", chosen.scene.empty() ? chosen.name : chosen.scene));
    std::vector<std::string> overrides = chosen.overrides;
    if (isCoarse) {
        overrides.append_range(chosen.coarse);
    }
    Trial trial{chosen,
                std::string(text.substr(2, text.find('\n') - 2)),
                parseScene(text, chosen.name, {overrides}),
                {},
                isCoarse && !chosen.coarse.empty()};
    for (const ReferenceTable& table : chosen.tables) {
        if (options.reference) {
            trial.tables[table.file] = readCsv(*options.reference / table.file, table.columns);
        }
    }
    return trial;
}

Verdict judge(const Trial& trial, Simulation& simulation, Device& device, const Options& options) {
    Evidence evidence{trial.scene, simulation, device, {}, trial.tables, trial.isCoarse};
    const std::vector<std::string> columns = gaugeColumns(trial.scene.gauges);
    const auto read = [&](double time) {
        const std::vector<double> readings = simulation.gauges(time);
        for (std::size_t gauge = 0; gauge < readings.size(); ++gauge) {
            evidence.curves[columns[gauge]].emplace_back(time, readings[gauge]);
        }
        for (const auto& [name, reading] : trial.of.readings) {
            evidence.curves[name].emplace_back(simulation.time(), reading(simulation));
        }
    };
    try {
        play(simulation, {{trial.scene.gaugeInterval, read}}, options);
    } catch (const BlowUp& failure) {
        say(false, failure.what());
        return {{{"time reached before blowing up (s)", simulation.time(), trial.scene.end, 0}}, {}};
    }
    return stopSignal() == 0 ? trial.of.judge(evidence) : Verdict();
}

CaseResult attempt(const Trial& trial, Device& device, const Options& options) {
    const Stopwatch stopwatch;
    Simulation simulation(trial.scene, device);
    Verdict verdict = judge(trial, simulation, device, options);
    const bool lacksTables = !trial.of.tables.empty() && trial.tables.empty();
    return {trial.of, trial.summary,
            fmt::format("Spacing {:g} m{}, {}, {} steps in {:.1f} s{}", trial.scene.domain.spacing,
                        trial.isCoarse ? " (coarse)" : "", describeCount(simulation.plan()), simulation.steps(),
                        stopwatch.seconds(), lacksTables ? "; --reference adds the measured curves" : ""),
            trial.scene.text, std::move(verdict)};
}

void print(const CaseResult& result) {
    fmt::print("{}: {}\n", result.of.name, result.setting);
    for (const Finding& finding : result.verdict.findings) {
        fmt::print("  {:<44}{:>12.6g}{:>12.6g}{:>11.3g}  {}\n", finding.quantity, finding.measured, finding.reference,
                   finding.tolerance, finding.passed() ? "pass" : "FAIL");
    }
    std::fflush(stdout);
}

nlohmann::ordered_json rowsOf(const std::vector<CaseResult>& results, const DeviceInfo& device) {
    nlohmann::ordered_json rows = nlohmann::ordered_json::array();
    for (const CaseResult& result : results) {
        for (const Finding& finding : result.verdict.findings) {
            rows.push_back({{"case", result.of.name},
                            {"backend", device.backend},
                            {"quantity", finding.quantity},
                            {"measured", finding.measured},
                            {"reference", finding.reference},
                            {"tolerance", finding.tolerance},
                            {"passed", finding.passed()}});
        }
    }
    return rows;
}

} // namespace

void validateCommand(const Options& options) {
    const std::unique_ptr<Device> device = openAndAnnounce(options);
    const bool isCoarse = options.coarse.value_or(device->info().relativeSpeed < slowestForFullSize);
    if (isCoarse && !options.coarse) {
        say(options.quiet, "The cases run coarse on this device; --full runs them at their own spacing.");
    }
    std::vector<Trial> trials;
    for (const ValidationCase* chosen : casesNamed(options.cases, validationCases(), "validation case")) {
        if (isCoarse && !chosen->hasCoarse && options.cases.empty()) {
            say(false,
                fmt::format("Skipped {}, which has no coarse version; name it to run it in full.", chosen->name));
        } else {
            trials.push_back(prepare(*chosen, options, isCoarse && chosen->hasCoarse));
        }
    }
    const FolderLock lock(options.output);
    prepareFolder(options.output, options.overwrite,
                  [](const std::string& name) { return name == "results.json" || name == "report.html"; });

    fmt::print("  {:<44}{:>12}{:>12}{:>11}\n", "quantity", "measured", "reference", "tolerance");
    std::vector<CaseResult> results;
    std::vector<std::string> failed;
    for (const Trial& trial : trials) {
        const CaseResult result = attempt(trial, *device, options);
        if (stopSignal() != 0) {
            return;
        }
        print(results.emplace_back(result));
        writeFile(options.output / "results.json", rowsOf(results, device->info()).dump(2) + '\n');
        writeFile(options.output / "report.html", reportPage(results, device->info()));
        if (!std::ranges::all_of(result.verdict.findings, &Finding::passed)) {
            failed.push_back(trial.of.name);
        }
    }
    const std::string report = (options.output / "report.html").string();
    if (!failed.empty()) {
        throw std::runtime_error(fmt::format("{} failed; see {}", fmt::join(failed, ", "), report));
    }
    say(options.quiet, "All passed; see " + report);
}

} // namespace spindrift
