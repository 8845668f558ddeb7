#include "app/job.hpp"

#include "app/progress.hpp"
#include "app/signals.hpp"

#include <fmt/format.h>

namespace spindrift {

std::unique_ptr<Device> openAndAnnounce(const Options& options) {
    OpenedDevice opened = openDevice(options.device);
    const DeviceInfo& info = opened.device->info();
    say(options.quiet,
        fmt::format("Back end: {}, on {}{}", info.backend, info.name,
                    options.ranks.isAlone() ? "" : fmt::format(", as the first of {} ranks", options.ranks.count())));
    for (const std::string& reason : opened.passedOver) {
        say(options.quiet, "  not " + reason);
    }
    return std::move(opened.device);
}

std::optional<Checkpoint> checkpointFor(const Options& options) {
    return options.from.transform([](const std::filesystem::path& path) {
        return readCheckpoint(std::filesystem::is_directory(path) ? path / checkpointName : path);
    });
}

Scene loadSceneFor(const Options& options, const Device& device, const std::optional<Checkpoint>& from) {
    const SceneOptions wanted{options.overrides, options.ranks.min(device.info().relativeSpeed)};
    return from ? sceneAfter(*from, options.scene, wanted, device.info().precision) : loadScene(options.scene, wanted);
}

Scene drawn(Scene scene) {
    scene.isDrawn = true;
    return scene;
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
        say(!simulation.ranks().isFirst(),
            fmt::format("Warning: at t = {:.4g} s the emitters ran out of room, with {} particles. Add a "
                        "[[drain]], coarsen the spacing or raise domain.max_particles",
                        simulation.time(), now.particles));
        nextLook_ = never;
    }
}

void play(Simulation& simulation, std::vector<Series> outputs, const Options& options,
          const std::function<void(const std::vector<Series>&, bool isLast)>& atRest) {
    const double end = simulation.scene().end;
    // An output that rounding puts just past the end, as 3 * 0.1 is past 0.3, is due at the end.
    const auto dueTime = [&](const Series& output) {
        const double time = static_cast<double>(output.written) * output.interval;
        return time <= end + 1e-6 * output.interval ? std::min(time, end) : std::numeric_limits<double>::max();
    };
    deferStopSignals();
    Progress progress(std::filesystem::path(simulation.scene().name).stem().string(), options.quiet);
    RoomWatch room;
    while (true) {
        double target = end;
        for (Series& output : outputs) {
            for (; dueTime(output) <= simulation.time(); ++output.written) {
                output.write(dueTime(output));
            }
            target = std::min(target, dueTime(output));
        }
        const bool isLast = simulation.time() >= end || simulation.steps() >= options.steps ||
                            simulation.ranks().any(stopSignal() != 0);
        room.look(simulation, isLast);
        if (atRest) {
            atRest(outputs, isLast);
        }
        if (isLast) {
            return;
        }
        simulation.advanceToward(target, options.steps);
        showProgress(progress, simulation, end, options.steps);
    }
}

} // namespace spindrift
