// The cases about loads, floating, viscosity and surface tension. docs/validation.md gives the figures.
#include "app/validate/curves.hpp"

#include <algorithm>
#include <numbers>

namespace spindrift {
namespace {

/// Holds a curve's mean over the last third of the run to a value.
void addSteady(Verdict& verdict, const Evidence& evidence, const std::string& quantity, const Curve& curve,
               double expected, double tolerance) {
    const double mean = meanOf(partBetween(curve, evidence.scene.end * 2 / 3, evidence.scene.end + 1));
    verdict.findings.push_back({quantity, mean, expected, tolerance});
    verdict.plots.push_back({"time (s)", quantity, curve, sampledLike(curve, [&](double) { return expected; })});
}

Verdict judgeWall(const Evidence& evidence) {
    const Scene& scene = evidence.scene;
    const glm::dvec3 water = boundsOf(scene.fills[0].shape).size();
    const double force = weightOf(scene) * water.z * water.z / 2 * water.y;
    const double moment = force * (water.z / 3 - scene.solids[0].mass.center.z);
    Verdict verdict;
    addSteady(verdict, evidence, "force (N)", evidence.curves.at("force.x"), force, 0.02 * force);
    addSteady(verdict, evidence, "moment (N m)", evidence.curves.at("moment.y"), moment, 0.02 * std::abs(moment));
    return verdict;
}

Verdict judgeBuoyancy(const Evidence& evidence) {
    const double lift = weightOf(evidence.scene) * evidence.scene.solids[0].mass.volume;
    Verdict verdict;
    addSteady(verdict, evidence, "lift (N)", evidence.curves.at("force.z"), lift, 0.02 * lift);
    return verdict;
}

Verdict judgeDraft(const Evidence& evidence) {
    const Scene& scene = evidence.scene;
    const double height = boundsOf(scene.solids[0].shape).size().z;
    const Curve& level = evidence.curves.at("level");
    const Curve draft = sampledLike(level, [&](double time) {
        return valueAt(level, time) - valueAt(evidence.curves.at("box.z"), time) + height / 2;
    });
    Verdict verdict;
    addSteady(verdict, evidence, "draft (m)", draft, height * scene.solids[0].density.value_or(0) / scene.fluid.density,
              scene.domain.spacing / 4);
    return verdict;
}

/// The time from its first trough to its second, which does not depend on where the level of rest is.
Verdict judgeHeave(const Evidence& evidence) {
    constexpr double period = 0.76;     // s; measured
    constexpr double decayRate = 0.695; // 1/s; from linear potential theory
    const Curve& heave = evidence.curves.at("sphere.z");
    const auto troughNear = [&](double time) {
        return std::ranges::min(partBetween(heave, time - period / 3, time + period / 3), {},
                                [](glm::dvec2 point) { return point.y; })
            .x;
    };
    const Curve expected = sampledLike(heave, [&](double time) {
        return heave[0].y * std::exp(-decayRate * time) * std::cos(2 * std::numbers::pi * time / period);
    });
    return {{{"period of heave (s)", troughNear(1.5 * period) - troughNear(0.5 * period), period, 0.03 * period}},
            {{"time (s)", "height (m)", heave, expected}}};
}

Verdict judgePoiseuille(const Evidence& evidence) {
    const Scene& scene = evidence.scene;
    Verdict verdict;
    for (const Gauge& gauge : scene.gauges) {
        const double speed = scene.fluid.gravity.x * gauge.at.z * (scene.domain.bounds.high.z - gauge.at.z) /
                             (2 * scene.fluid.viscosity);
        addSteady(verdict, evidence, "speed, " + gauge.name + " (m/s)", evidence.curves.at(gauge.name + ".x"), speed,
                  0.02 * speed);
    }
    return verdict;
}

Verdict judgeLaplace(const Evidence& evidence) {
    const Scene& scene = evidence.scene;
    const double pressure = (scene.domain.dimensions() - 1) * scene.fluid.surfaceTension / scene.fills[0].shape.radius;
    Verdict verdict;
    addSteady(verdict, evidence, "pressure (Pa)", evidence.curves.at("centre"), pressure, 0.1 * pressure);
    return verdict;
}

} // namespace

std::vector<ValidationCase> forceCases() {
    return {{"wall_force", "Hydrostatics", {"domain.spacing=0.0125", "time.end=0.5"}, {}, {}, judgeWall},
            {"buoyancy", "Archimedes", {"domain.spacing=0.01", "time.end=0.15"}, {}, {}, judgeBuoyancy},
            {"draft", "Archimedes", {"domain.flat=true"}, {}, {}, judgeDraft},
            {"kramer",
             "Kramer et al. (2021); the curve has their period, and the decay of linear theory",
             {},
             {},
             {},
             judgeHeave,
             false},
            {"poiseuille", "The parabola of laminar flow", {"domain.spacing=0.00333"}, {}, {}, judgePoiseuille},
            {"laplace", "The law of Young and Laplace", {"domain.flat=true"}, {}, {}, judgeLaplace}};
}

} // namespace spindrift
