#include "sim/device/backends.hpp"
#include "sim/simulation.hpp"
#include "spindrift/spindrift.hpp"

#include <ranges>

namespace spindrift {
namespace {

std::unique_ptr<Device> deviceFor(const Setup& setup) {
    DeviceOptions options;
    options.backend = setup.backend;
    return openDevice(options).device;
}

Scene sceneOf(const Setup& setup, const Device& device) {
    const SceneOptions options{setup.changes, device.info().relativeSpeed};
    return setup.text.empty() ? loadScene(setup.scene, options)
                              : parseScene(setup.text, setup.scene.empty() ? "scene" : setup.scene, options);
}

Vector vectorOf(glm::dvec3 vector) {
    return {vector.x, vector.y, vector.z};
}

} // namespace

struct Run::State {
    explicit State(const Setup& setup) : device(deviceFor(setup)), simulation(sceneOf(setup, *device), *device) {}

    std::unique_ptr<Device> device;
    Simulation simulation;
};

Run::Run(const Setup& setup) : state_(std::make_unique<State>(setup)) {}
Run::Run(Run&& other) noexcept = default;
Run& Run::operator=(Run&& other) noexcept = default;
Run::~Run() = default;

void Run::advanceTo(double time) {
    state_->simulation.advanceTo(time);
}

void Run::step(std::int64_t count) {
    state_->simulation.advanceSteps(count);
}

double Run::time() const {
    return state_->simulation.time();
}

double Run::endTime() const {
    return state_->simulation.scene().end;
}

std::int64_t Run::steps() const {
    return state_->simulation.steps();
}

std::string Run::backend() const {
    return state_->device->info().backend;
}

std::map<std::string, double> Run::gauges() {
    return gaugesAt(time());
}

std::map<std::string, double> Run::gaugesAt(double time) {
    const std::vector<std::string> names = gaugeColumns(state_->simulation.scene().gauges);
    const std::vector<double> readings = state_->simulation.gauges(time);
    return {std::from_range, std::views::zip(names, readings)};
}

std::vector<Particle> Run::particles() {
    const auto published = [](const ParticleState& each) {
        return Particle{each.id,      vectorOf(each.position), vectorOf(each.velocity), each.mass, each.density,
                        each.pressure};
    };
    return {std::from_range, state_->simulation.particles() | std::views::transform(published)};
}

std::vector<Cell> Run::cells() {
    const auto published = [](const CellState& each) {
        return Cell{vectorOf(each.center), vectorOf(each.velocity), each.pressure, each.smoke, each.temperature};
    };
    return {std::from_range, state_->simulation.cells() | std::views::transform(published)};
}

} // namespace spindrift
