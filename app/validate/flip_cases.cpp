// The cases that only the flip solver has. docs/validation.md gives the figures.
#include "app/validate/curves.hpp"

namespace spindrift {
namespace {

Statistics latest(Simulation& simulation) {
    return simulation.statistics(simulation.time());
}

double volumeOf(Simulation& simulation) {
    return latest(simulation).volume;
}

/// The particles carry the volume that the fills had.
Verdict judgeVolume(const Evidence& evidence) {
    double expected = 0;
    for (const ParticleState& particle : evidence.simulation.particles()) {
        expected += particle.mass / particle.density;
    }
    const Curve& volume = evidence.curves.at("volume");
    return {{{"volume under the surface (m^3)", volume.back().y, expected, 0.01 * expected},
             {"particles lost", static_cast<double>(latest(evidence.simulation).removed), 0, 0}},
            {{"time (s)", "volume (m^3)", volume, sampledLike(volume, [&](double) { return expected; })}}};
}

/// What leaks falls out through the floor.
Verdict judgeLeaks(const Evidence& evidence) {
    const Curve& lost = evidence.curves.at("lost");
    return {{{"particles lost", lost.back().y, 0, 0}}, {{"time (s)", "particles lost", lost, {}}}};
}

Verdict judgeIterations(const Evidence& evidence) {
    const Curve& iterations = evidence.curves.at("iterations");
    return {{{"iterations from nothing", iterations.front().y, 0, 25},
             {"iterations in the splash, at most", farthestFrom(iterations, 0), 0, 25}},
            {{"time (s)", "iterations", iterations, {}}}};
}

} // namespace

std::vector<ValidationCase> flipCases() {
    const std::string kept = "The conservation of volume";
    return {{"free_surface",
             "A residual of 1e-6",
             {"domain.spacing=0.025"},
             {},
             {{"iterations", [](Simulation& simulation) -> double { return latest(simulation).pressureIterations; }}},
             judgeIterations},
            {"stirring", kept, {"domain.spacing=0.02"}, {}, {{"volume", volumeOf}}, judgeVolume},
            {"sieve", kept, {"domain.spacing=0.016"}, {}, {{"volume", volumeOf}}, judgeVolume},
            {"cup",
             kept,
             {"domain.spacing=0.008", "time.end=2"},
             {},
             {{"lost", [](Simulation& simulation) { return static_cast<double>(latest(simulation).removed); }}},
             judgeLeaks}};
}

} // namespace spindrift
