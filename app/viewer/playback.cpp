#include "app/viewer/playback.hpp"

#include "sim/scene/inputs.hpp"
#include "sim/stopwatch.hpp"
#include "spindrift/errors.hpp"

#include <ranges>

namespace spindrift {
namespace {

constexpr std::size_t mostTraces = 12;
constexpr std::size_t mostReadings = 600;

bool stepsAlike(const Scene& first, const Scene& second) {
    return first.horizon == second.horizon && first.framesPerSecond == second.framesPerSecond;
}

/// Adds the style to the options. The rest of the look stays, unless that style has no use for some of it.
Scene loadStyled(const Choice& choice, SceneOptions& options) {
    if (!choice.style.empty()) {
        options.overrides.push_back(fmt::format("look.style='{}'", choice.style));
        try {
            return loadScene(choice.scene, options);
        } catch (const InputError&) {
            options.overrides.back() = fmt::format("look={{style='{}'}}", choice.style);
        }
    }
    return loadScene(choice.scene, options);
}

} // namespace

Scene sceneFor(const Choice& choice, const Device& device) {
    SceneOptions options{choice.overrides, device.info().relativeSpeed, choice.spacing};
    Scene scene = loadStyled(choice, options);
    const Knobs& knobs = choice.knobs;
    if (knobs == Knobs()) {
        return scene;
    }
    const auto scale = [&](std::string_view key, double value, float factor) {
        if (factor != 1) {
            options.overrides.push_back(fmt::format("{}={}", key, value * static_cast<double>(factor)));
        }
    };
    scale("domain.spacing", scene.domain.spacing, 1 / knobs.detail);
    scale("fluid.viscosity", scene.fluid.viscosity, knobs.viscosity);
    const glm::dvec3 gravity = scene.fluid.gravity * static_cast<double>(knobs.gravity);
    options.overrides.push_back(fmt::format("fluid.gravity=[{}, {}, {}]", gravity.x, gravity.y, gravity.z));
    return loadScene(choice.scene, options);
}

Playback::Playback(Choice choice, Scene loaded, Device& device, Playback* earlier)
    : choice_(std::move(choice)), simulation_(drawn(std::move(loaded)), device),
      fingerprint_(fingerprintOf(simulation_.scene())), start_(simulation_.save()) {
    const Scene& scene = simulation_.scene();
    const bool hasMatter = scene.solver != "procedural";
    status_ = {.size = describeCount(simulation_.plan()),
               .style = scene.styleName,
               .styles = scene.showsImage() ? std::vector<std::string>() : scene.styles,
               .gauges = {},
               .end = scene.end,
               .hasSpacing = hasMatter,
               .hasGravity = hasMatter && scene.fluid.gravity != glm::dvec3(0),
               .hasViscosity = scene.hasFluid()};
    for (const std::string& name : gaugeColumns(scene.gauges) | std::views::take(mostTraces)) {
        status_.gauges.push_back({name, {}});
    }
    if (earlier != nullptr && stepsAlike(earlier->simulation_.scene(), scene) &&
        physicsDifference(earlier->fingerprint_, fingerprint_).empty()) {
        simulation_.restore(earlier->simulation_.save());
        status_.gauges = earlier->status_.gauges;
        status_.time = earlier->time();
    } else {
        show(0);
    }
}

void Playback::show(double time) {
    status_.time = time;
    for (auto [trace, reading] : std::views::zip(status_.gauges, simulation_.gauges(time))) {
        trace.readings.push_back(static_cast<float>(reading));
        if (trace.readings.size() > mostReadings) {
            trace.readings.pop_front();
        }
    }
}

void Playback::advance(double target, double budget, std::int64_t stepLimit) {
    target = std::min(target, simulation_.scene().end);
    const Stopwatch stopwatch;
    while (simulation_.advanceToward(target, stepLimit) && stopwatch.seconds() < budget) {
    }
    show(std::min(target, simulation_.time()));
    room_.look(simulation_);
}

void Playback::step() {
    simulation_.advanceSteps(simulation_.time() < simulation_.scene().end ? 1 : 0);
    show(std::min(simulation_.time(), simulation_.scene().end));
}

void Playback::restore(const StoredState& stored) {
    simulation_.restore(stored);
    showRestored();
}

void Playback::showRestored() {
    for (GaugeTrace& trace : status_.gauges) {
        trace.readings.clear();
    }
    show(std::min(simulation_.time(), simulation_.scene().end));
}

void Playback::rewind() {
    simulation_.restore(start_);
    showRestored();
}

} // namespace spindrift
