#include "app/job.hpp"

#include "app/progress.hpp"
#include "app/signals.hpp"

#include <fmt/format.h>

namespace spindrift {

std::unique_ptr<Device> openAndAnnounce(const Options& options) {
    OpenedDevice opened = openDevice(options.device);
    const DeviceInfo& info = opened.device->info();
    say(options.quiet, fmt::format("Back end: {}, on {}", info.backend, info.name));
    for (const std::string& reason : opened.passedOver) {
        say(options.quiet, "  not " + reason);
    }
    return std::move(opened.device);
}

Scene loadSceneFor(const Options& options, const Device& device) {
    return loadScene(options.scene, {options.overrides, device.info().relativeSpeed});
}

std::string describeCount(const SolverPlan& plan) {
    if (plan.cells > 0 && plan.particles > 0) {
        return fmt::format("{} particles on {} cells", plan.particles, plan.cells);
    }
    return plan.cells > 0 ? fmt::format("{} cells", plan.cells) : fmt::format("{} particles", plan.particles);
}

std::string describeSize(const Scene& scene, const SolverPlan& plan) {
    if (scene.solver == "procedural") {
        return fmt::format("{}: {} x {} {}", scene.name, scene.procedural.size.x, scene.procedural.size.y,
                           scene.showsImage() ? "pixels" : "vertices");
    }
    return fmt::format(
        "{}: {}{} at spacing {:g} m{}", scene.name, describeCount(plan),
        scene.emitters.empty() || scene.fillsDomain() ? "" : " to begin with,", scene.domain.spacing,
        scene.domain.spacingWasChosen ? " (chosen for this device; change it with --set domain.spacing=...)" : "");
}

glm::ivec2 pictureSize(const Options& options, const Scene& scene) {
    return options.size.value_or(scene.showsImage() ? scene.procedural.size : glm::ivec2(1280, 720));
}

void showProgress(Progress& progress, const Simulation& simulation, double end, std::int64_t stepLimit) {
    progress.update(
        std::max(simulation.time() / end, static_cast<double>(simulation.steps()) / static_cast<double>(stepLimit)),
        simulation.time(), simulation.steps());
}

void RoomWatch::look(Simulation& simulation, bool isLast) {
    constexpr double never = std::numeric_limits<double>::max();
    if (simulation.scene().emitters.empty() || nextLook_ == never || (simulation.time() < nextLook_ && !isLast)) {
        return;
    }
    nextLook_ = simulation.time() + 1 / simulation.scene().framesPerSecond;
    if (const Statistics now = simulation.statistics(simulation.time()); now.refused > 0) {
        say(false, fmt::format("Warning: at t = {:.4g} s the emitters ran out of room, with {} particles. Add a "
                               "[[drain]], coarsen the spacing or raise domain.max_particles",
                               simulation.time(), now.particles));
        nextLook_ = never;
    }
}

void play(Simulation& simulation, const std::vector<Series>& outputs, const Options& options) {
    const double end = simulation.scene().end;
    std::vector<double> written(outputs.size(), 0);
    // An output that rounding puts just past the end, as 3 * 0.1 is past 0.3, is due at the end.
    const auto dueTime = [&](std::size_t output) {
        const double time = written[output] * outputs[output].interval;
        return time <= end + 1e-6 * outputs[output].interval ? std::min(time, end) : std::numeric_limits<double>::max();
    };
    deferStopSignals();
    Progress progress(std::filesystem::path(simulation.scene().name).stem().string(), options.quiet);
    RoomWatch room;
    while (true) {
        double target = end;
        for (std::size_t output = 0; output < outputs.size(); ++output) {
            for (; dueTime(output) <= simulation.time(); ++written[output]) {
                outputs[output].write(dueTime(output));
            }
            target = std::min(target, dueTime(output));
        }
        if (simulation.time() >= end || simulation.steps() >= options.steps || stopSignal() != 0) {
            room.look(simulation, true);
            return;
        }
        room.look(simulation);
        simulation.advanceToward(target, options.steps);
        showProgress(progress, simulation, end, options.steps);
    }
}

} // namespace spindrift
