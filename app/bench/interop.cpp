#include "app/bench/bench.hpp"
#include "render/renderer.hpp"
#include "sim/device/gl/headless_context.hpp"
#include "sim/stopwatch.hpp"

#include <fmt/format.h>

namespace spindrift {
namespace {

struct Subject {
    std::string preset;
    int side;
};

struct Way {
    std::string backend;
    std::optional<int> threads;
    std::string name;
    bool throughPixelBuffer = false;
};

/// Each frame is computed, drawn and waited for.
Json timeFrames(const Subject& subject, const Way& way, const Options& options) {
    DeviceOptions wanted = options.device;
    wanted.backend = way.backend;
    wanted.threads = way.threads;
    const std::unique_ptr<Device> device = openDevice(wanted).device;
    const char* look = way.throughPixelBuffer ? "procedural.target='pixel-buffer'" : "procedural.target='texture'";
    Simulation simulation(parseScene(findPreset(subject.preset).text, subject.preset,
                                     {{fmt::format("procedural.size={}", subject.side),
                                       subject.preset == "wave" ? "look.style='points'" : look}}),
                          *device);
    const Scene& scene = simulation.scene();
    const std::shared_ptr<GlContext> context = contextToDraw(*device);
    bool inPlace = way.backend != "cpu";
    Renderer renderer(scene, *device, inPlace, [&](const std::string&) { inPlace = false; });
    renderer.resize(glm::ivec2(scene.showsImage() ? subject.side : 512));
    const Camera camera(scene, 1);
    const auto drawFrame = [&] {
        simulation.advanceSteps(1);
        renderer.draw(simulation.view(simulation.time()), camera);
        glFinish();
    };
    for (int warming = 0; warming < 3; ++warming) {
        drawFrame();
    }
    const Stopwatch stopwatch;
    std::int64_t frames = 0;
    do {
        drawFrame();
    } while (++frames < options.steps && stopwatch.seconds() < 0.4);
    Json result = benchResult("interop", *device, simulation.plan().cells, frames, stopwatch.seconds());
    result["scene"] = subject.preset;
    result["way"] = inPlace || way.backend == "cpu" ? way.name : "through the host, since interop failed";
    result["drawn_by"] = glRendererName();
    return result;
}

} // namespace

void benchInterop(const Options& options, const std::function<void(const Json&)>& report) {
    std::vector<Way> ways{{"cpu", 1, "one thread, uploaded"}, {"cpu", options.device.threads, "all threads, uploaded"}};
    for (const Backend& backend : backends()) {
        if (backend.name != "cpu" && (options.device.backend == "auto" || options.device.backend == backend.name)) {
            ways.push_back({backend.name, std::nullopt, "through a pixel buffer", true});
            ways.push_back({backend.name, std::nullopt, "in place"});
        }
    }
    for (const Subject& subject : {Subject{"wave", 256}, {"wave", 2048}, {"pattern", 512}, {"pattern", 2048}}) {
        std::optional<double> uploaded;
        for (const Way& way : ways) {
            if (way.throughPixelBuffer && subject.preset == "wave") {
                continue;
            }
            try {
                Json result = timeFrames(subject, way, options);
                const double milliseconds = result["ms_per_step"];
                uploaded = uploaded.value_or(milliseconds);
                result["times_the_frame_rate_of_one_thread"] = *uploaded / milliseconds;
                report(result);
            } catch (const Unavailable&) {
                if (way.backend == "cpu" || options.device.backend != "auto") {
                    throw;
                }
            }
        }
    }
}

} // namespace spindrift
