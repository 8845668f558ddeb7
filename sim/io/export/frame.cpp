#include "sim/io/export/frame.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <tbb/parallel_sort.h>

#include <ranges>

namespace spindrift {
namespace {

using Rows = Downloaded<glm::fvec4>;

struct RawParticles {
    Rows places, motions;
    Downloaded<int> ids;
    std::function<glm::dvec2(double)> densityAndPressure;
};

struct RawField {
    Rows flows, means, scalars;
    glm::ivec3 cells{};
    glm::dvec3 pitch{};
    Layers layers;
};

glm::dvec3 exportedCenterOf(const Scene& scene) {
    return scene.domain.bounds.center() - exportOriginOf(scene);
}

/// Some components of each row.
template <class Range>
std::vector<float> columnsOf(const Range& rows, int first, int count, glm::dvec3 shift = {}) {
    std::vector<float> values;
    values.reserve(rows.size() * count);
    for (const glm::fvec4 row : rows) {
        for (int component = 0; component < count; ++component) {
            values.push_back(static_cast<float>(static_cast<double>(row[first + component]) + shift[component]));
        }
    }
    return values;
}

template <class Range>
void addIfWanted(std::vector<Attribute>& attributes, const Scene& scene, const std::string& name, const Range& rows,
                 int first, int count) {
    if (scene.output.has(name)) {
        attributes.push_back({name, count, columnsOf(rows, first, count)});
    }
}

ExportedPoints particlesOf(const RawParticles& raw, const Scene& scene) {
    std::vector<std::pair<int, int>> idsAndSlots;
    idsAndSlots.reserve(raw.places.size());
    for (int slot = 0; slot < std::ssize(raw.places); ++slot) {
        if (raw.places[slot].w >= 0) {
            idsAndSlots.emplace_back(raw.ids.empty() ? slot : raw.ids[slot], slot);
        }
    }
    tbb::parallel_sort(idsAndSlots);
    const auto inOrder = [&](const Rows& rows) {
        return idsAndSlots | std::views::transform([&rows](auto each) { return rows[each.second]; });
    };
    ExportedPoints set{columnsOf(inOrder(raw.places), 0, 3, exportedCenterOf(scene)),
                       {},
                       std::vector<int>(std::from_range, idsAndSlots | std::views::keys),
                       {},
                       exportOriginOf(scene)};
    if (!scene.fillsDomain()) {
        addIfWanted(set.attributes, scene, "velocity", inOrder(raw.motions), 0, 3);
    }
    if (raw.densityAndPressure) {
        const auto states = inOrder(raw.motions) | std::views::transform([&](glm::dvec4 motion) {
                                return glm::fvec4(raw.densityAndPressure(motion.w), 0, 0);
                            });
        addIfWanted(set.attributes, scene, "density", states, 0, 1);
        addIfWanted(set.attributes, scene, "pressure", states, 1, 1);
    }
    return set;
}

ExportedPoints surfaceOf(SurfaceMesh mesh, const Scene& scene) {
    ExportedPoints set{columnsOf(mesh.positions, 0, 3, exportedCenterOf(scene)),
                       {{"normal", 3, columnsOf(mesh.normals, 0, 3)}},
                       {},
                       std::move(mesh.corners),
                       exportOriginOf(scene)};
    addIfWanted(set.attributes, scene, "velocity", mesh.velocities, 0, 3);
    return set;
}

ExportedCells fieldOf(const RawField& raw, const Scene& scene) {
    const glm::dvec3 whole(raw.cells.x, raw.cells.y, raw.layers.total);
    ExportedCells set{{raw.cells.x, raw.cells.y, piecedLayers(raw.layers).count},
                      scene.domain.bounds.center() - 0.5 * (whole - 1.0) * raw.pitch,
                      raw.pitch,
                      {},
                      raw.layers};
    set.pitch.y = scene.domain.flat ? set.pitch.x : set.pitch.y;
    const std::ptrdiff_t area = std::ptrdiff_t{raw.cells.x} * raw.cells.y;
    const auto add = [&](const std::string& name, const Rows& rows, int first, int count) {
        addIfWanted(set.attributes, scene, name,
                    rows | std::views::drop(area * raw.layers.below()) | std::views::take(area * set.cells.z), first,
                    count);
    };
    add("velocity", raw.flows, 0, 3);
    add("pressure", raw.flows, 3, 1);
    add("mean_velocity", raw.means, 0, 3);
    add("mean_pressure", raw.means, 3, 1);
    add("smoke", raw.scalars, 0, 1);
    add("temperature", raw.scalars, 1, 1);
    return set;
}

/// From one that works from the domain's centre.
glm::dmat4 inScene(const glm::mat4& pose, const Scene& scene) {
    const glm::dvec3 center = exportedCenterOf(scene);
    return translate(translate(glm::dmat4(1), center) * glm::dmat4(pose), -center);
}

} // namespace

glm::dvec3 exportOriginOf(const Scene& scene) {
    constexpr double farthest = 16; // diagonals
    const Bounds& bounds = scene.domain.bounds;
    return length(bounds.center()) > farthest * length(bounds.size()) ? bounds.center() : glm::dvec3(0);
}

std::vector<double> ExportedPoints::widePositions() const {
    std::vector<double> wide(needsDoubles() ? positions.size() : 0);
    for (std::size_t index = 0; index < wide.size(); ++index) {
        wide[index] = static_cast<double>(positions[index]) + origin[static_cast<int>(index % 3)];
    }
    return wide;
}

FrameTaker::Rows FrameTaker::download(const std::function<void(View<glm::fvec4>)>& write, int count, bool isWanted) {
    if (!write || !isWanted) {
        return {};
    }
    if (rows_.handle() == nullptr || rows_.size() != count) {
        rows_ = device_.allocate<glm::fvec4>(count);
    }
    write(rows_);
    return downloads_.of(rows_);
}

std::move_only_function<Frame()> FrameTaker::take(const SolverView& view) {
    const OutputSettings& output = scene_.output;
    const auto* field = std::get_if<FieldView>(&view);
    const PointView* points = field != nullptr && field->tracers ? &*field->tracers : std::get_if<PointView>(&view);
    Frame frame;
    frame.tankPose = translate(glm::dmat4(1), exportOriginOf(scene_));
    RawParticles particles;
    RawField cells;
    SurfaceMesh mesh;
    if (points != nullptr) {
        const bool isWanted = output.has("particles");
        particles = {download(points->write, points->count, isWanted),
                     download(points->writeMotions, points->count, isWanted),
                     isWanted && points->ids != nullptr ? downloads_.of(*points->ids) : Downloaded<int>(),
                     points->densityAndPressure};
        if (output.has("surface")) {
            mesh = (surface_ ? *surface_ : surface_.emplace(scene_.domain, device_, points->spacing)).download(*points);
        }
        frame.radius = points->radius;
        frame.tankPose *= inScene(points->tankPose, scene_);
        for (const glm::mat4& pose : points->solidPoses) {
            frame.solidPoses.push_back(inScene(pose, scene_));
        }
    }
    if (field != nullptr) {
        const int count = field->cells.x * field->cells.y * field->cells.z;
        cells = {download(field->writeFlow, count, output.has("velocity") || output.has("pressure")),
                 download(field->writeMeanFlow, count, output.has("mean_velocity") || output.has("mean_pressure")),
                 download(field->writeScalars, count, output.has("smoke") || output.has("temperature")),
                 field->cells,
                 field->pitch,
                 field->layers.value_or(Layers{field->cells.z})};
    }
    return [&scene = scene_, frame = std::move(frame), particles = std::move(particles), cells = std::move(cells),
            mesh = std::move(mesh)] mutable {
        if (scene.output.has("particles")) {
            frame.particles = particlesOf(std::exchange(particles, {}), scene);
        }
        if (scene.output.has("surface")) {
            frame.surface = surfaceOf(std::move(mesh), scene);
        }
        if (scene.fillsDomain()) {
            frame.field = fieldOf(std::exchange(cells, {}), scene);
        }
        return std::move(frame);
    };
}

} // namespace spindrift
