#include "app/job.hpp"
#include "sim/io/export/exporter.hpp"
#include "sim/solvers/capacity.hpp"

#include <fmt/format.h>

namespace spindrift {

void checkCommand(const Options& options) {
    const std::unique_ptr<Device> device = openAndAnnounce(options);
    const Scene scene = loadSceneFor(options, *device);
    requireFormats(scene);
    const Gauges gauges(scene);
    const SolverPlan plan = makeSolver(scene, *device)->plan();
    const glm::dvec3 size = scene.domain.bounds.size();
    fmt::print("{}\n", describeSize(scene, plan));
    fmt::print("  solver     {}: {}\n", scene.solver, plan.settings);
    if (scene.solver != "procedural") {
        fmt::print("  domain     {}\n", scene.domain.flat
                                            ? fmt::format("{:g} x {:g} m, flat", size.x, size.z)
                                            : fmt::format("{:g} x {:g} x {:g} m", size.x, size.y, size.z));
        fmt::print("  contents   fills: {}, solids: {}, gauges: {}\n", scene.fills.size(),
                   std::ranges::count(scene.solids, false, &Solid::isImage), scene.gauges.size());
    }
    for (const Emitter& emitter : scene.emitters) {
        fmt::print("  emitter    {:.4g} m^3/s\n", emitter.section * length(emitter.velocity));
    }
    for (const std::string& report : scene.meshReports) {
        fmt::print("  mesh       {}\n", report);
    }
    const auto count = static_cast<double>(scene.fillsDomain() ? plan.cells : plan.particles);
    const double exporting = outputBytes(scene, *device, count);
    fmt::print("  memory     {:.1f} MB of {:.0f} MB free\n", (static_cast<double>(plan.deviceBytes) + exporting) / 1e6,
               static_cast<double>(device->freeBytes()) / 1e6);
    if (scene.solver != "procedural") {
        fmt::print("  drawing    about {:.1f} MB more, as {}\n", outputBytes(drawn(scene), *device, count) / 1e6,
                   scene.styleName);
    }
    if (!scene.output.formats.empty()) {
        fmt::print("  exports    about {:.0f} MB of {}{}\n", std::ceil(exportedBytes(scene, plan) / 1e6),
                   fmt::join(scene.output.formats, ", "),
                   scene.emitters.empty() || scene.fillsDomain() ? "" : ", and more for what is emitted");
    }
    fmt::print("  time step  at most {:.3g} s: {:.0f} steps or more to reach {:g} s\n", plan.longestStep,
               std::ceil(scene.end / plan.longestStep), scene.end);
}

} // namespace spindrift
