#include "app/job.hpp"
#include "app/progress.hpp"
#include "render/recorder.hpp"
#include "sim/device/gl/headless_context.hpp"
#include "sim/io/files.hpp"
#include "sim/stopwatch.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace spindrift {
namespace {

bool namesVideo(const std::filesystem::path& output) {
    const std::string extension = lowerCaseExtension(output);
    if (std::set<std::string>{".avi", ".gif", ".jpg", ".mkv", ".mov", ".png", ".webm"}.contains(extension)) {
        throw InputError(fmt::format("record writes FILE.mp4, or a folder of PNG frames, and not {}", output.string()));
    }
    return extension == ".mp4";
}

} // namespace

void recordCommand(const Options& options) {
    const Stopwatch stopwatch;
    const bool isVideo = namesVideo(options.output);
    const std::unique_ptr<Device> device = openAndAnnounce(options);
    std::optional<Checkpoint> from = checkpointFor(options);
    Simulation simulation(drawn(loadSceneFor(options, *device, from)), *device);
    const Scene& scene = simulation.scene();
    if (from) {
        simulation.restore(*from->state);
        if (simulation.steps() > options.steps) {
            throw InputError(
                fmt::format("--steps counts from the start, and the checkpoint is at step {}", simulation.steps()));
        }
    }
    const double firstFrame = std::ceil(simulation.stepStart() * scene.framesPerSecond);
    if (firstFrame > scene.end * scene.framesPerSecond + 1e-6) {
        throw InputError(fmt::format(
            "the checkpoint is at t = {:.6g} s, and no frame follows it; give a later time.end", simulation.time()));
    }
    say(options.quiet, describeSize(scene, simulation.plan()));
    const glm::ivec2 wanted = pictureSize(options, scene);
    const glm::ivec2 size = isVideo ? videoSizeFor(wanted) : wanted;
    if (size != wanted) {
        say(false, fmt::format("H.264 needs an even size, so the video is {}x{}", size.x, size.y));
    }

    const std::shared_ptr<GlContext> context = contextToDraw(*device);
    Renderer renderer(scene, *device, !options.noInterop, [](const std::string& line) { say(false, line); });
    renderer.resize(size);
    say(options.quiet, "Drawing with " + glRendererName());
    Camera camera(scene, static_cast<double>(size.x) / size.y);
    Recorder recorder(isVideo ? openVideo(options.output, size, scene.framesPerSecond, options.overwrite)
                              : openPngFolder(options.output, options.overwrite));
    const auto addFrame = [&](double time) {
        camera.follow(time);
        renderer.draw(simulation.view(time), camera);
        recorder.add(renderer);
    };
    try {
        play(simulation, {{1 / scene.framesPerSecond, addFrame, static_cast<std::int64_t>(firstFrame)}}, options);
    } catch (const BlowUp&) {
        if (recorder.frameCount() > 0) {
            recorder.finish(); // What led up to it is worth seeing.
        }
        throw;
    }
    recorder.finish();
    say(options.quiet,
        fmt::format("Recorded {} frames{} in {:.1f} s: {}", recorder.frameCount(),
                    renderer.usesInterop() ? " through interop" : "", stopwatch.seconds(), options.output.string()));
}

} // namespace spindrift
