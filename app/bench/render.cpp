#include "app/bench/bench.hpp"
#include "app/job.hpp"
#include "render/renderer.hpp"
#include "sim/device/gl/headless_context.hpp"
#include "sim/embedded.hpp"
#include "sim/stopwatch.hpp"

namespace spindrift {
namespace {

struct Subject {
    std::string name;
    std::string file;
    std::vector<std::string> overrides;
    double time; ///< of the picture, when the flow is in full swing
    bool isMeshed = false;
};

/// Does some work for a while, after once to load its kernels.
Json timed(const std::string& name, const Simulation& simulation, const Device& device,
           const std::function<void()>& work) {
    work();
    const Stopwatch stopwatch;
    std::int64_t frames = 0;
    for (; stopwatch.seconds() < 0.5; ++frames) {
        work();
    }
    const SolverPlan& plan = simulation.plan();
    return benchResult(name, device, plan.particles > 0 ? plan.particles : plan.cells, frames, stopwatch.seconds());
}

Json measure(const Subject& subject, const Options& options) {
    const std::unique_ptr<Device> device = openDevice(options.device).device;
    std::vector<std::string> overrides = subject.overrides;
    overrides.append_range(options.overrides);
    Simulation simulation(parseScene(embeddedFiles().at(subject.file), subject.name, {overrides}), *device);
    Progress progress(subject.name, options.quiet);
    while (simulation.advanceToward(subject.time, options.steps)) {
        showProgress(progress, simulation, subject.time, options.steps);
    }
    const SolverView view = simulation.view(simulation.time());
    const auto withKernels = [&](const std::function<void()>& work) {
        Json result = timed(subject.name, simulation, *device, work);
        result["kernel_ms"] = millisecondsByKernel(*device, work, 1);
        return result;
    };
    if (subject.isMeshed) {
        const auto& points = std::get<PointView>(view);
        LiquidSurface surface(simulation.scene().domain, *device, points.spacing);
        return withKernels([&] { surface.download(points); });
    }
    constexpr glm::ivec2 size(1920, 1080);
    const std::shared_ptr<GlContext> context = contextToDraw(*device);
    Renderer renderer(simulation.scene(), *device, true, [](const std::string& line) { say(false, line); });
    renderer.resize(size);
    const Camera camera(simulation.scene(), static_cast<double>(size.x) / size.y);
    return withKernels([&] {
        renderer.draw(view, camera);
        glFinish();
    });
}

} // namespace

void benchRender(const Options& options, const std::function<void(const Json&)>& report) {
    for (const Subject& subject : {Subject{"render-water", "app/cases/column.toml", {"domain.spacing=0.0049"}, 0.6},
                                   {"render-volume",
                                    "scenes/taylor_green.toml",
                                    {"domain.spacing=0.02454369", "look={style='volume', field='vorticity'}"},
                                    9},
                                   {"render-mesh", "app/cases/column.toml", {"domain.spacing=0.0033"}, 0.6, true}}) {
        report(measure(subject, options));
    }
}

} // namespace spindrift
