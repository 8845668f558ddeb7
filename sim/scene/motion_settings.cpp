#include "sim/scene/readers.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace spindrift {
namespace {

Columns readMotionTable(const std::filesystem::path& path) {
    const std::vector<std::string> known{"t", "x", "y", "z", "rx", "ry", "rz"};
    Columns columns = readCsv(path, {"t"}, known);
    for (const auto& [name, values] : columns) {
        if (!std::ranges::contains(known, name)) {
            throw InputError(fmt::format(R"({}: unknown column "{:.40}"; a motion has {})", path.string(), name,
                                         fmt::join(known, ", ")));
        }
    }
    if (columns.size() == 1) {
        throw InputError(
            fmt::format("{}: t is the only column; a motion has {}", path.string(), fmt::join(known, ", ")));
    }
    const std::vector<double>& times = columns["t"];
    if (const auto stuck = std::ranges::adjacent_find(times, std::greater_equal()); stuck != times.end()) {
        throw InputError(
            fmt::format("{}: t must rise from row to row, but {} follows {}", path.string(), stuck[1], *stuck));
    }
    return columns;
}

} // namespace

std::optional<MotionSettings> readMotion(const Table& owner, const Scene& scene, glm::dvec3 usualPivot) {
    if (!owner.has("motion")) {
        return std::nullopt;
    }
    const Table table = owner.child("motion");
    MotionSettings motion;
    motion.where = table.where();
    motion.pivot = flattened(table.optionalVector("pivot").value_or(usualPivot), scene.domain);
    if (table.has("table")) {
        table.rejectAny({"translate", "rotate"}, R"(cannot stand beside "table"; give the table a column for it)");
        motion.table = std::make_shared<Columns>(readMotionTable(pathFrom(scene, table.text("table"))));
    }
    if (table.has("translate")) {
        motion.translate = table.formulasInTime("translate");
    }
    if (table.has("rotate")) {
        motion.rotate = table.formulasInTime("rotate");
    }
    return motion;
}

} // namespace spindrift
