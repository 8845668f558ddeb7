#include "app/job.hpp"
#include "app/progress.hpp"
#include "app/signals.hpp"
#include "app/window.hpp"
#include "render/renderer.hpp"
#include "sim/stopwatch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace spindrift {
namespace {

bool canBeStirred(const Scene& scene) {
    return scene.solver == "grid" && scene.domain.flat;
}

class Viewer {
public:
    Viewer(const Options& options, Window& window, Device& device, Simulation& simulation, double aspect)
        : options_(options), window_(window), device_(device), simulation_(simulation), start_(simulation.save()),
          renderer_(simulation.scene(), device, !options.noInterop, [](const std::string& line) { say(false, line); }),
          camera_(simulation.scene(), aspect) {}

    void loop() {
        Stopwatch frame;
        while (stopSignal() == 0) {
            const Stopwatch drawing;
            const bool visible = draw();
            const double drawSeconds = drawing.seconds();
            const WindowInput input = window_.poll(visible && isPlaying() ? 0 : 0.1);
            const bool limited = options_.steps != Simulation::noStepLimit;
            if (input.close || (limited && (simulation_.steps() >= options_.steps || hasEnded()))) {
                return;
            }
            const double elapsed = std::exchange(frame, {}).seconds();
            if (isPlaying()) {
                stir(input, elapsed);
                // Where drawing is slow, the simulation still gets half of the time.
                advance(std::min(elapsed, 0.1), std::clamp(drawSeconds, 0.02, 0.1));
            }
            obey(input);
        }
    }

private:
    [[nodiscard]] bool hasEnded() const { return shown_ >= simulation_.scene().end; }
    [[nodiscard]] bool isPlaying() const { return !paused_ && !hasEnded(); }

    /// Plays in real time, or as fast as the device can.
    void advance(double seconds, double budget) {
        const double target = std::min(shown_ + seconds, simulation_.scene().end);
        const Stopwatch stopwatch;
        while (simulation_.advanceToward(target, options_.steps) && stopwatch.seconds() < budget) {
        }
        shown_ = std::min(target, simulation_.time());
        room_.look(simulation_);
    }

    void stir(const WindowInput& input, double seconds) {
        const glm::dvec2 upward(1, -1);
        const glm::dvec3 at = camera_.pointInPlane(upward * input.cursor);
        const glm::dvec3 velocity = (at - camera_.pointInPlane(upward * (input.cursor - input.leftDrag))) / seconds;
        const bool stirs = canBeStirred(simulation_.scene()) && std::isnormal(length(velocity));
        simulation_.stir(stirs ? std::optional<Stirring>(
                                     {at + simulation_.scene().domain.bounds.center(), velocity * glm::dvec3(1, 0, 1)})
                               : std::nullopt);
    }

    void obey(const WindowInput& input) {
        if (!canBeStirred(simulation_.scene())) {
            camera_.orbit(glm::dvec2(-3, 3) * input.leftDrag);
        }
        camera_.pan(glm::dvec2(-1, 1) * input.rightDrag);
        camera_.zoom(std::pow(1.1, input.scroll));
        for (const char key : input.typed) {
            if (key == ' ') {
                paused_ = !paused_;
            } else if (key == 'r') {
                simulation_.restore(start_);
                shown_ = 0;
            }
        }
    }

    bool draw() {
        const glm::ivec2 size = window_.framebufferSize();
        if (size.x == 0 || size.y == 0) {
            return false;
        }
        renderer_.resize(size);
        renderer_.draw(simulation_.view(shown_), camera_);
        renderer_.showInWindow();
        window_.present();
        ++frames_;
        if (sinceTitle_.seconds() > 0.5) {
            const double rate = std::exchange(frames_, 0) / std::exchange(sinceTitle_, {}).seconds();
            const char* halted = paused_ ? "paused" : "ended; R restarts";
            const std::string state = isPlaying() ? fmt::format("{:.0f} fps", rate) : halted;
            window_.setTitle(fmt::format("Spindrift: {} | t = {:.2f} s | {} | {} on {}", simulation_.scene().name,
                                         shown_, state, device_.info().backend, device_.info().name));
        }
        return true;
    }

    const Options& options_;
    Window& window_;
    Device& device_;
    Simulation& simulation_;
    RoomWatch room_;
    Snapshot start_;
    Renderer renderer_;
    Camera camera_;
    double shown_ = 0; ///< simulated seconds
    bool paused_ = false;
    int frames_ = 0;
    Stopwatch sinceTitle_;
};

} // namespace

void viewCommand(const Options& options) {
    // The scene is read again for the device, which needs the window. A fault in it is told before one flashes up.
    const glm::dvec2 wanted = pictureSize(options, loadScene(options.scene, {options.overrides}));
    const double shrinking = options.size ? 1 : std::max({1.0, wanted.x / 1600, wanted.y / 900});
    const auto window = std::make_shared<Window>(glm::ivec2(ceil(wanted / shrinking)));
    Options inWindow = options;
    inWindow.device.glContext = window;
    const std::unique_ptr<Device> device = openAndAnnounce(inWindow);
    Simulation simulation(loadSceneFor(options, *device), *device);
    say(options.quiet, describeSize(simulation.scene(), simulation.plan()));
    say(options.quiet, "Drawing with " + glRendererName());
    say(options.quiet,
        fmt::format("Drag to {}, right-drag to pan, scroll to zoom. Space pauses, R restarts, Esc quits.",
                    canBeStirred(simulation.scene()) ? "stir" : "orbit"));
    deferStopSignals();
    Viewer(options, *window, *device, simulation, wanted.x / wanted.y).loop();
}

} // namespace spindrift
