#include "app/signals.hpp"
#include "app/viewer/viewer.hpp"

namespace spindrift {

void viewCommand(const Options& options) {
    // The scene is read again for the device, which needs the window. A fault in it is told before one flashes up.
    const glm::dvec2 wanted = pictureSize(options, loadScene(options.scene, {options.overrides}));
    const double shrinking = options.size ? 1 : std::max({1.0, wanted.x / 1600, wanted.y / 900});
    const auto window = std::make_shared<Window>(glm::ivec2(ceil(wanted / shrinking)) +
                                                 glm::ivec2(options.size ? 0 : Panel::usualWidth, 0));
    Options inWindow = options;
    inWindow.device.glContext = window;
    const std::unique_ptr<Device> device = openAndAnnounce(inWindow);
    Choice choice{options.scene, options.overrides};
    std::optional<Checkpoint> from = checkpointFor(options);
    if (from) { // It must take the same steps when it is read again for another look.
        choice.overrides.push_back(fmt::format("time.horizon={}", from->horizon));
        choice.spacing = from->spacing;
    }
    auto playback = std::make_unique<Playback>(choice, loadSceneFor(options, *device, from), *device, nullptr);
    if (from) {
        playback->restore(*from->state);
    }
    say(options.quiet, describeSize(playback->simulation().scene(), playback->simulation().plan()));
    say(options.quiet, "Drawing with " + glRendererName());
    deferStopSignals();
    Viewer(options, *window, *device, std::move(playback)).loop();
}

} // namespace spindrift
