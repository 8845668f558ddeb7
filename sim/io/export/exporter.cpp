#include "sim/io/export/exporter.hpp"

#include "sim/io/files.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <regex>

namespace spindrift {
namespace {

/// `tag` is a rank's, or empty.
std::string nameOf(std::string_view part, std::string_view tag, std::int64_t frame, std::string_view extension) {
    return fmt::format("{}{}_{:05}.{}", part, tag, frame, extension);
}

std::string vtkExtensionOf(std::string_view part) {
    return part == "field" ? "vti" : "vtp";
}

std::string listedFileOf(std::string_view part, std::int64_t frame, bool isPieced) {
    return "frames/" + nameOf(part, "", frame, (isPieced ? "p" : "") + vtkExtensionOf(part));
}

std::vector<std::string> tagsOf(const Ranks& ranks) {
    std::vector<std::string> tags(static_cast<std::size_t>(ranks.count()));
    for (int rank = 0; rank < ranks.count() && !ranks.isAlone(); ++rank) {
        tags[rank] = fmt::format("_r{}", rank);
    }
    return tags;
}

/// -1 for what belongs to no one frame.
std::optional<std::int64_t> frameOf(const std::string& name) {
    static const std::regex numbered(
        R"((?:(?:particles|surface|field)(?:_r\d+)?_|frame(?:_r\d+)?\.)(\d{5,9})\.(?:p?vt[pi]|ply|vdb|usda))");
    static const std::regex lasting(R"((?:base|manifest)(?:_r\d+)?\.usda)");
    if (std::smatch match; std::regex_match(name, match, numbered)) {
        return std::stoll(match.str(1));
    }
    return std::regex_match(name, lasting) ? std::optional<std::int64_t>(-1) : std::nullopt;
}

} // namespace

Exporter::Exporter(const Scene& scene, Device& device, Ranks ranks, std::filesystem::path folder,
                   std::int64_t frameCount, const std::vector<Triangles>& solids)
    : scene_(scene), ranks_(std::move(ranks)), tags_(tagsOf(ranks_)), tag_(tags_[ranks_.index()]),
      folder_(std::move(folder)), taker_(scene, device), writtenCount_(frameCount), listedCount_(frameCount) {
    for (const std::string part : {"particles", "surface", "field"}) {
        if (ranks_.isFirst() && has("vtk") && (part == "field" ? scene.fillsDomain() : scene.output.has(part))) {
            std::vector<std::pair<double, std::string>> frames;
            frames.reserve(static_cast<std::size_t>(frameCount));
            for (std::int64_t frame = 0; frame < frameCount; ++frame) {
                const bool isPieced = std::filesystem::exists(folder_ / listedFileOf(part, frame, true));
                frames.emplace_back(timeOf(frame), listedFileOf(part, frame, isPieced));
            }
            series_.try_emplace(part, folder_ / (part + ".pvd"), frames);
        }
    }
    if (ranks_.isFirst()) {
        prepareFolder(folder_ / "frames", true, [&](const std::string& name) { return frameOf(name) >= frameCount; });
    }
    ranks_.meet();
    put("usd", fmt::format("base{}.usda", tag_),
        [&](std::ostream& file) { writeUsdBase(file, scene, ranks_.isFirst() ? solids : std::vector<Triangles>()); });
}

double Exporter::timeOf(std::int64_t frame) const {
    return static_cast<double>(frame) / scene_.framesPerSecond;
}

void Exporter::add(const SolverView& view) {
    constexpr std::size_t mostPending = 3;
    waitUntilPending(mostPending - 1);
    const std::int64_t number = writtenCount_ + std::ssize(pending_);
    pending_.push_back(
        std::async(std::launch::async, [this, number, make = taker_.take(view)] mutable { write(make(), number); }));
}

void Exporter::put(std::string_view format, const std::string& name,
                   const std::function<void(std::ostream&)>& fill) const {
    if (has(format)) {
        replaceFile(folder_ / "frames" / name, Durability::Cached, fill);
    }
}

void Exporter::write(const Frame& frame, std::int64_t number) const {
    const auto putVtk = [&](std::string_view part, const auto& writePiece, const auto& writeWhole) {
        const std::string extension = vtkExtensionOf(part);
        put("vtk", nameOf(part, tag_, number, extension), writePiece);
        if (ranks_.isFirst() && !ranks_.isAlone()) {
            std::vector<std::string> pieces = tags_;
            for (std::string& piece : pieces) {
                piece = nameOf(part, piece, number, extension);
            }
            put("vtk", nameOf(part, "", number, "p" + extension),
                [&](std::ostream& file) { writeWhole(file, pieces); });
        }
    };
    const auto putPoints = [&](std::string_view part, const std::optional<ExportedPoints>& points) {
        if (points) {
            const ExportedPoints& set = *points;
            const bool isMesh = part == "surface";
            putVtk(
                part, [&](std::ostream& file) { writeVtp(file, set, isMesh); },
                [&](std::ostream& file, const auto& pieces) { writePvtp(file, set, isMesh, pieces); });
            put("ply", nameOf(part, tag_, number, "ply"), [&](std::ostream& file) { writePly(file, set, isMesh); });
        }
    };
    putPoints("particles", frame.particles);
    putPoints("surface", frame.surface);
    if (frame.field) {
        const ExportedCells& field = *frame.field;
        putVtk(
            "field", [&](std::ostream& file) { writeVti(file, field); },
            [&](std::ostream& file, const auto& pieces) { writePvti(file, field, pieces); });
        put("vdb", nameOf("field", tag_, number, "vdb"), [&](std::ostream& file) { writeVdb(file, field); });
    }
    put("usd", fmt::format("frame{}.{:05}.usda", tag_, number),
        [&](std::ostream& file) { writeUsdFrame(file, frame, number); });
    if (number == 0) {
        put("usd", fmt::format("manifest{}.usda", tag_),
            [&](std::ostream& file) { writeUsdFrame(file, frame, std::nullopt); });
    }
}

void Exporter::waitUntilPending(std::size_t most) {
    const auto isWritten = [&] {
        return pending_.front().wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
    while (pending_.size() > most || (!pending_.empty() && isWritten())) {
        pending_.front().get();
        pending_.pop_front();
        ++writtenCount_;
        if (ranks_.isAlone()) {
            listUpTo(writtenCount_); // The next may fail.
        }
    }
    listUpTo(std::llround(ranks_.min(static_cast<double>(writtenCount_))));
}

void Exporter::listUpTo(std::int64_t frameCount) {
    while (listedCount_ < frameCount) {
        for (auto& [part, series] : series_) {
            series.add(timeOf(listedCount_), listedFileOf(part, listedCount_, !ranks_.isAlone()));
        }
        ++listedCount_;
        if (has("usd") && ranks_.isFirst()) {
            replaceFile(folder_ / "scene.usda", Durability::Cached,
                        [&](std::ostream& file) { writeUsdStage(file, scene_, listedCount_, tags_); });
        }
    }
}

bool isExportList(const std::string& name) {
    return name == "particles.pvd" || name == "surface.pvd" || name == "field.pvd" || name == "scene.usda";
}

bool isExportedFrame(const std::string& name) {
    return frameOf(name).has_value();
}

void requireFormats(const Scene& scene) {
    if (std::ranges::contains(scene.output.formats, "vdb") && !canWriteVdb()) {
        throw InputError(
            fmt::format(R"({}: this build cannot write "vdb"; install OpenVDB, and build again)", scene.name));
    }
}

double exportedBytes(const Scene& scene, const SolverPlan& plan) {
    const OutputSettings& output = scene.output;
    const auto numbersIn = [&](std::initializer_list<std::string> fields) {
        return std::ranges::fold_left(fields, 0.0, [&](double sum, const std::string& field) {
            return sum + (output.has(field) ? 1 : 0) * (field.ends_with("velocity") ? 3 : 1);
        });
    };
    const auto points = static_cast<double>(scene.fillsDomain() ? scene.lbm.tracers : plan.particles);
    const double particles = output.has("particles") ? points : 0;
    const double vertices = output.has("surface") ? surfaceVertices(points) : 0;
    const double cells = scene.fillsDomain() ? static_cast<double>(plan.cells) : 0;
    const double numbers =
        particles * (4 + (scene.fillsDomain() ? 0 : numbersIn({"velocity", "density", "pressure"}))) +
        vertices * (14 + numbersIn({"velocity"})) +
        cells * numbersIn({"velocity", "pressure", "mean_velocity", "mean_pressure", "smoke", "temperature"});
    const std::map<std::string, double> bytes{
        {"vtk", 4 * numbers + 8 * particles}, {"ply", 4 * numbers}, {"vdb", 4 * numbers}, {"usd", 10 * numbers}};
    const double frames = std::floor(scene.end * scene.framesPerSecond + 1e-6) + 1;
    return frames * std::ranges::fold_left(output.formats, 0.0, [&](double sum, const std::string& format) {
               return sum + bytes.at(format);
           });
}

} // namespace spindrift
