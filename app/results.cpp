#include "app/results.hpp"

#include "render/scenery.hpp"
#include "sim/geometry/mesh_weld.hpp"
#include "sim/scene/inputs.hpp"

#include <ranges>

namespace spindrift {
namespace {

const std::string gaugesName = "gauges.csv";
const std::string statisticsName = "stats.csv";

std::string asCell(double value) {
    return fmt::format("{:.8g}", value + 0.0); // Adding zero turns -0 into 0.
}

std::string asTime(double seconds) {
    return fmt::format("{:.12g}", seconds);
}

bool isResult(const std::string& name) {
    return name == gaugesName || name == statisticsName || name == "summary.json" || name == "scene.toml" ||
           name == checkpointName || isCheckpointPiece(name, std::string(checkpointName)) || isExportList(name);
}

std::vector<std::string> withTime(std::vector<std::string> columns) {
    columns.insert(columns.begin(), "time");
    return columns;
}

/// As they are drawn, with their corners joined and their fronts outward.
std::vector<Triangles> solidsOf(const Scene& scene) {
    std::vector<Triangles> solids;
    for (const Solid& solid : scene.solids | std::views::filter(std::not_fn(&Solid::isImage))) {
        Triangles loose;
        for (const MeshVertex& vertex : solidTriangles(scene, solid)) {
            loose.vertices.push_back(glm::dvec3(vertex.position) + scene.domain.bounds.center());
        }
        const bool isInward = !solid.shape.mesh && solid.shape.kind == Geometry::boxKind;
        for (int first = 0; first < std::ssize(loose.vertices); first += 3) {
            loose.faces.push_back(first + (isInward ? glm::ivec3(2, 1, 0) : glm::ivec3(0, 1, 2)));
        }
        solids.push_back(welded(loose));
    }
    return solids;
}

} // namespace

Results::Results(Simulation& simulation, Device& device, const Options& options, const std::optional<Checkpoint>& from)
    : simulation_(simulation), scene_(simulation.scene()), ranks_(simulation.ranks()), options_(options),
      precision_(device.info().precision), fingerprint_(fingerprintOf(scene_)), marks_(prepare(from)),
      gauges_(open(gaugesName, withTime(gaugeColumns(scene_.gauges)))),
      statistics_(open(statisticsName, withTime({"steps", "max_speed", "kinetic_energy", "particles", "emitted",
                                                 "removed", "volume", "refused"}))),
      generation_(from ? from->generation : 0) {
    if (!scene_.output.formats.empty()) {
        const bool hasSolids = std::ranges::contains(scene_.output.formats, "usd");
        exporter_.emplace(scene_, device, ranks_, options.output, marks_[statisticsName].count,
                          hasSolids ? solidsOf(scene_) : std::vector<Triangles>());
    }
}

void Results::requireResumable(const Checkpoint& from) const {
    const std::string difference = differenceIn(
        {"time.fps", "output.gauge_interval", "output.formats", "output.fields"}, from.fingerprint, fingerprint_);
    if (!difference.empty()) {
        throw InputError(fmt::format("{} is of a run with other outputs: {}", from.file, difference));
    }
    if (std::ranges::contains(scene_.output.formats, "usd") && from.state->pieceCount() != ranks_.count()) {
        throw InputError(fmt::format(R"({} is of a run whose "usd" stage has a part for each rank; go on with {})",
                                     from.file, from.state->pieceCount()));
    }
    if (simulation_.stepStart() > scene_.end) {
        throw InputError(fmt::format("{} is at t = {:.6g} s, which is past time.end", from.file, simulation_.time()));
    }
    for (const std::string& name : {gaugesName, statisticsName}) {
        std::error_code absent;
        const std::uintmax_t size = std::filesystem::file_size(options_.output / name, absent);
        if (absent || !from.outputs.contains(name) || std::cmp_less(size, from.outputs.at(name).bytes)) {
            throw InputError(fmt::format("{} has lost rows since the checkpoint was written; `record` and `view` can "
                                         "still start --from it",
                                         (options_.output / name).string()));
        }
    }
}

// A run that was killed before its first checkpoint starts again.
void Results::requireNothingToLose() const {
    const std::filesystem::path earlier = options_.output / "scene.toml";
    if (std::filesystem::exists(options_.output / "summary.json") ||
        (std::filesystem::exists(earlier) &&
         (std::isinf(scene_.output.checkpointInterval) ||
          !physicsDifference(readText(earlier, 1, "a scene"), scene_.text).empty()))) {
        throw InputError(
            fmt::format("{} holds an earlier run, and no checkpoint to go on from; choose another folder, or "
                        "use --overwrite",
                        options_.output.string()));
    }
}

std::map<std::string, OutputMark> Results::prepare(const std::optional<Checkpoint>& from) const {
    if (!ranks_.isFirst()) {
        return from ? from->outputs : std::map<std::string, OutputMark>();
    }
    const std::filesystem::path& folder = options_.output;
    std::error_code absent;
    const bool isRunFromRecord = std::filesystem::equivalent(options_.scene, folder / "scene.toml", absent);
    if (isRunFromRecord && !from) {
        throw InputError(
            fmt::format("{} would be replaced by this run's record of it; choose another folder", options_.scene));
    }
    if (from) {
        requireResumable(*from);
        std::filesystem::remove(folder / "summary.json");
    } else {
        if (options_.resume) {
            requireNothingToLose();
        }
        const bool mayRemove = options_.overwrite || options_.resume;
        if (std::filesystem::is_directory(folder / "frames") && !mayRemove) {
            prepareFolder(folder / "frames", false, isExportedFrame);
        }
        prepareFolder(folder, mayRemove, isResult);
        if (std::filesystem::is_directory(folder / "frames")) {
            prepareFolder(folder / "frames", mayRemove, isExportedFrame);
        }
    }
    if (!isRunFromRecord) {
        replaceFile(folder / "scene.toml", Durability::Cached, [&](std::ostream& file) { file << scene_.text; });
    }
    return from ? from->outputs : std::map<std::string, OutputMark>();
}

std::optional<CsvWriter> Results::open(const std::string& name, const std::vector<std::string>& columns) const {
    if (!ranks_.isFirst()) {
        return std::nullopt;
    }
    return marks_.contains(name) ? CsvWriter(options_.output / name, static_cast<std::uintmax_t>(marks_.at(name).bytes))
                                 : CsvWriter(options_.output / name, columns);
}

void Results::writeGauges(double time) {
    std::vector<std::string> row{asTime(time)};
    row.append_range(simulation_.gauges(time) | std::views::transform(asCell));
    if (gauges_) {
        gauges_->writeRow(row);
    }
}

void Results::writeFrame(double time) {
    const Statistics now = simulation_.statistics(time);
    if (statistics_) {
        statistics_->writeRow({asTime(time), fmt::to_string(simulation_.steps()), asCell(now.maxSpeed),
                               asCell(now.kineticEnergy), fmt::to_string(now.particles), fmt::to_string(now.emitted),
                               fmt::to_string(now.removed), asCell(now.volume), fmt::to_string(now.refused)});
    }
    if (exporter_) {
        exporter_->add(simulation_.view(time));
    }
}

void Results::saveCheckpoint(std::int64_t gaugeRows, std::int64_t frames) {
    simulation_.statistics(simulation_.time()); // A state that has blown up must not replace a sound one.
    const auto sizeOf = [](const std::optional<CsvWriter>& table) {
        return static_cast<std::int64_t>(table ? table->size() : 0);
    };
    const std::map<std::string, OutputMark> marks{{gaugesName, {gaugeRows, sizeOf(gauges_)}},
                                                  {statisticsName, {frames, sizeOf(statistics_)}}};
    writeCheckpoint({options_.output / checkpointName, fingerprint_, scene_.domain.spacing, scene_.horizon, precision_,
                     marks, ++generation_},
                    ranks_, [&](const StateVisitor& visit) { simulation_.visitState(visit); });
}

void Results::write() {
    const double interval = scene_.output.checkpointInterval;
    const auto finishExports = [&] { exporter_ ? exporter_->finish() : void(); };
    Stopwatch sinceCheckpoint;
    const auto atRest = [&](const std::vector<Series>& outputs, bool isLast) {
        if (isLast || ranks_.any(sinceCheckpoint.seconds() >= interval)) {
            finishExports();
            if (std::isfinite(interval)) {
                saveCheckpoint(outputs[0].written, outputs[1].written);
            }
            sinceCheckpoint = {};
        }
    };
    try {
        play(simulation_,
             {{scene_.gaugeInterval, [this](double time) { writeGauges(time); }, marks_[gaugesName].count},
              {1 / scene_.framesPerSecond, [this](double time) { writeFrame(time); }, marks_[statisticsName].count}},
             options_, atRest);
    } catch (const BlowUp&) {
        finishExports(); // What led up to it is worth seeing.
        throw;
    }
}

} // namespace spindrift
