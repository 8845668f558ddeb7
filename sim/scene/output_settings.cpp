// What `run` writes: [output].
#include "sim/scene/readers.hpp"

#include <fmt/format.h>

namespace spindrift {
namespace {

constexpr double mostOutputTimes = 1e8;

Words formatsFor(const Scene& scene) {
    if (scene.solver == "procedural") {
        return {};
    }
    if (scene.fillsDomain()) {
        return {"vtk", "vdb"};
    }
    return {"vtk", "usd", "ply"};
}

Words fieldsOf(const Scene& scene) {
    if (!scene.fillsDomain()) {
        Words fields{"particles", "velocity"};
        fields.append_range(scene.isLiquid() && !scene.domain.flat ? Words{"surface"} : Words{});
        fields.append_range(scene.solver == "sph" ? Words{"density", "pressure"} : Words{});
        return fields;
    }
    Words fields{"velocity", "pressure"};
    fields.append_range(scene.solver == "grid" && scene.hasScalars() ? Words{"smoke", "temperature"} : Words{});
    fields.append_range(scene.lbm.averageFrom ? Words{"mean_velocity", "mean_pressure"} : Words{});
    fields.append_range(scene.lbm.tracers > 0 ? Words{"particles"} : Words{});
    return fields;
}

} // namespace

void readOutput(const Table& root, Scene& scene) {
    const Table table = root.child("output");
    scene.gaugeInterval = table.optionalNumber("gauge_interval").value_or(1 / scene.framesPerSecond);
    if (scene.end * std::max(scene.framesPerSecond, 1 / scene.gaugeInterval) > mostOutputTimes) {
        root.reject(fmt::format("asks for more than {:g} frames or gauge rows; lower time.end or time.fps, or raise "
                                "output.gauge_interval",
                                mostOutputTimes));
    }
    OutputSettings& output = scene.output;
    output.checkpointInterval = table.optionalNumber("checkpoint_interval").value_or(output.checkpointInterval);
    if (table.has("checkpoints") && !table.flag("checkpoints")) {
        table.rejectAny({"checkpoint_interval"}, "means nothing without checkpoints");
        output.checkpointInterval = HUGE_VAL;
    }
    if (table.has("formats")) {
        output.formats = table.choices("formats", formatsFor(scene));
    }
    const Words fields = fieldsOf(scene);
    output.fields =
        table.has("fields") ? table.choices("fields", fields) : std::vector<std::string>(fields.begin(), fields.end());
    if (!output.formats.empty() && !output.has("particles") && !output.has("surface") &&
        (!scene.fillsDomain() || output.fields.empty())) {
        table.reject("fields",
                     scene.fillsDomain() ? "leaves nothing to export" : R"(needs "particles" or "surface" to export)");
    }
}

} // namespace spindrift
