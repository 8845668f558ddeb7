#include "sim/io/export/exporter.hpp"

#include "sim/errors.hpp"
#include "sim/io/files.hpp"

#include <fmt/format.h>

#include <regex>

namespace spindrift {
namespace {

std::string fileOf(std::string_view part, std::int64_t frame, std::string_view extension) {
    return fmt::format("frames/{}_{:05}.{}", part, frame, extension);
}

std::string vtkFileOf(std::string_view part, std::int64_t frame) {
    return fileOf(part, frame, part == "field" ? "vti" : "vtp");
}

/// -1 for what belongs to no one frame.
std::optional<std::int64_t> frameOf(const std::string& name) {
    static const std::regex numbered(R"((?:(?:particles|surface|field)_|frame\.)(\d{5,9})\.(?:vtp|vti|ply|vdb|usda))");
    if (std::smatch match; std::regex_match(name, match, numbered)) {
        return std::stoll(match.str(1));
    }
    return name == "base.usda" || name == "manifest.usda" ? std::optional<std::int64_t>(-1) : std::nullopt;
}

} // namespace

Exporter::Exporter(const Scene& scene, Device& device, std::filesystem::path folder, std::int64_t frameCount,
                   const std::vector<Triangles>& solids)
    : scene_(scene), folder_(std::move(folder)), taker_(scene, device), listedCount_(frameCount) {
    for (const std::string part : {"particles", "surface", "field"}) {
        if (has("vtk") && (part == "field" ? scene.fillsDomain() : scene.output.has(part))) {
            std::vector<std::pair<double, std::string>> frames;
            frames.reserve(static_cast<std::size_t>(frameCount));
            for (std::int64_t frame = 0; frame < frameCount; ++frame) {
                frames.emplace_back(timeOf(frame), vtkFileOf(part, frame));
            }
            series_.try_emplace(part, folder_ / (part + ".pvd"), frames);
        }
    }
    prepareFolder(folder_ / "frames", true, [&](const std::string& name) { return frameOf(name) >= frameCount; });
    if (has("usd")) {
        replaceFile(folder_ / "frames/base.usda", Durability::Cached,
                    [&](std::ostream& file) { writeUsdBase(file, scene, solids); });
    }
}

double Exporter::timeOf(std::int64_t frame) const {
    return static_cast<double>(frame) / scene_.framesPerSecond;
}

void Exporter::add(const SolverView& view) {
    constexpr std::size_t mostPending = 3;
    waitUntilPending(mostPending - 1);
    const std::int64_t number = listedCount_ + std::ssize(pending_);
    pending_.push_back(
        std::async(std::launch::async, [this, number, make = taker_.take(view)] mutable { write(make(), number); }));
}

void Exporter::write(const Frame& frame, std::int64_t number) const {
    const auto put = [&](std::string_view format, const std::string& name,
                         const std::function<void(std::ostream&)>& fill) {
        if (has(format)) {
            replaceFile(folder_ / name, Durability::Cached, fill);
        }
    };
    const auto putPoints = [&](std::string_view part, const std::optional<ExportedPoints>& set) {
        if (set) {
            put("vtk", vtkFileOf(part, number), [&](std::ostream& file) { writeVtp(file, *set, part == "surface"); });
            put("ply", fileOf(part, number, "ply"),
                [&](std::ostream& file) { writePly(file, *set, part == "surface"); });
        }
    };
    putPoints("particles", frame.particles);
    putPoints("surface", frame.surface);
    if (frame.field) {
        const ExportedCells& field = *frame.field;
        put("vtk", vtkFileOf("field", number), [&](std::ostream& file) { writeVti(file, field); });
        put("vdb", fileOf("field", number, "vdb"), [&](std::ostream& file) { writeVdb(file, field); });
    }
    put("usd", fmt::format("frames/frame.{:05}.usda", number),
        [&](std::ostream& file) { writeUsdFrame(file, frame, number); });
    if (number == 0) {
        put("usd", "frames/manifest.usda", [&](std::ostream& file) { writeUsdFrame(file, frame, std::nullopt); });
    }
}

void Exporter::waitUntilPending(std::size_t most) {
    const auto isWritten = [&] {
        return pending_.front().wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
    while (pending_.size() > most || (!pending_.empty() && isWritten())) {
        pending_.front().get();
        pending_.pop_front();
        for (auto& [part, series] : series_) {
            series.add(timeOf(listedCount_), vtkFileOf(part, listedCount_));
        }
        ++listedCount_;
        if (has("usd")) {
            replaceFile(folder_ / "scene.usda", Durability::Cached,
                        [&](std::ostream& file) { writeUsdStage(file, scene_, listedCount_); });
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
    // A splash has about twice the area of a cube of its volume, and two triangles for each vertex.
    const double vertices = output.has("surface") ? 12 * std::pow(points, 2.0 / 3) : 0;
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
