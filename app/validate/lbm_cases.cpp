// The cases of the lattice Boltzmann solver. docs/validation.md gives the figures.
#include "app/validate/curves.hpp"

#include <algorithm>
#include <numbers>

namespace spindrift {
namespace {

double logEnergy(Simulation& simulation) {
    return std::log(simulation.statistics(simulation.time()).kineticEnergy);
}

/// The energy falls as exp(-4 viscosity t). The slope is fitted by least squares.
Verdict judgeDecay(const Evidence& evidence) {
    const Curve& energy = evidence.curves.at("energy");
    const glm::dvec2 middle(meanOf(sampledLike(energy, std::identity())), meanOf(energy));
    glm::dvec2 sums(0);
    for (const glm::dvec2 point : energy) {
        sums += (point.x - middle.x) * (point - middle);
    }
    const double viscosity = evidence.scene.fluid.viscosity;
    return {{{"viscosity (m^2/s)", -sums.y / sums.x / 4, viscosity, 0.01 * viscosity}},
            {{"time (s)", "log of the energy", energy,
              sampledLike(energy, [&](double time) { return energy[0].y - 4 * viscosity * time; })}}};
}

/// Over that at rest, as a share. The lattice's sound crosses a cell in sqrt(3) steps.
double meanDensity(Simulation& simulation) {
    const Scene& scene = simulation.scene();
    const double sound = scene.domain.spacing / (std::numbers::sqrt3 * simulation.plan().longestStep);
    Curve densities;
    for (const CellState& cell : simulation.cells()) {
        if (signedDistance(scene.solids[0].shape, cell.center) >= 0) {
            densities.emplace_back(0, cell.pressure / (scene.fluid.density * sound * sound));
        }
    }
    return meanOf(densities);
}

Finding hundredThousandSteps(const Evidence& evidence) {
    constexpr double steps = 100000;
    return {"steps, up to 100,000", std::min(static_cast<double>(evidence.simulation.steps()), steps), steps, 0};
}

Verdict judgeMass(const Evidence& evidence) {
    const Curve& density = evidence.curves.at("density");
    return {{hundredThousandSteps(evidence),
             {"change of the mass, as a share", farthestFrom(density, density[0].y) - density[0].y, 0, 1e-5}},
            {{"time (s)", "excess density", density, {}}}};
}

/// Its mean over the last `share` of the run. `reference` is the force at a coefficient of 1.
Verdict judgeDrag(const Evidence& evidence, double reference, double share, double expected, double tolerance) {
    const Curve force = partBetween(evidence.curves.at("force.x"), evidence.scene.end / 10, HUGE_VAL);
    const Curve drag = sampledLike(force, [&](double time) { return valueAt(force, time) / reference; });
    return {{{"drag coefficient", meanOf(partBetween(drag, (1 - share) * evidence.scene.end, HUGE_VAL)), expected,
              tolerance * expected}},
            {{"time (s)", "drag coefficient", drag, sampledLike(drag, [&](double) { return expected; })}}};
}

template <double expected>
Verdict judgeSphere(const Evidence& evidence) {
    return judgeDrag(evidence, std::numbers::pi / 8, 0.5, expected, 0.05);
}

/// Flow around a blunt body is nowhere much more than twice as fast as the stream, which is 15 m/s.
Verdict judgeGale(const Evidence& evidence) {
    const Curve& speed = evidence.curves.at("speed");
    return {{hundredThousandSteps(evidence), {"top speed, over the stream's", farthestFrom(speed, 0) / 15, 2.5, 1.5}},
            {{"time (s)", "top speed (m/s)", speed, {}}, {"time (s)", "drag (N)", evidence.curves.at("force.x"), {}}}};
}

ValidationCase vortex(const std::string& name, const std::vector<std::string>& overrides) {
    return {name, "Taylor (1923)", {}, {}, {{"energy", logEnergy}}, judgeDecay, true, "vortex", overrides};
}

} // namespace

std::vector<ValidationCase> lbmCases() {
    const std::string cylinders = "Schaefer and Turek (1996), case ";
    const std::string spheres = "The correlation of Clift, Grace and Weber (1978)";
    return {vortex("vortex", {}),
            vortex("vortex_slow",
                   {"fluid.velocity=['1e-3 * sin(x) * cos(z)', 0, '-1e-3 * cos(x) * sin(z)']", "time.end=100"}),
            vortex("vortex_inviscid", {"fluid.viscosity=1e-4"}),
            {"vortex_deep",
             "Taylor (1923)",
             {},
             {},
             {{"energy", logEnergy}},
             judgeDecay,
             false,
             "vortex",
             {"fluid.viscosity=1e-4", "domain.flat=false",
              "domain.max=[6.283185307179586, 6.283185307179586, 6.283185307179586]", "domain.faces.y_min='periodic'",
              "domain.faces.y_max='periodic'"}},
            {"sealed", "The conservation of mass", {}, {}, {{"density", meanDensity}}, judgeMass},
            {"cylinder_steady",
             cylinders + "2D-1, as converged by Nabh (1998)",
             {},
             {},
             {},
             [](const Evidence& evidence) { return judgeDrag(evidence, 0.002, 0.1, 5.579535, 0.005); },
             false,
             "cylinder",
             {"solver='lbm'", "domain.faces.x_min.velocity=['1.2 * z * (0.41 - z) / 0.41^2', 0, 0]", "time.end=20",
              "output.gauge_interval=0.05"}},
            {"duct",
             cylinders + "3D-1Z, as converged by Bayraktar, Mierka and Turek (2012)",
             {},
             {},
             {},
             [](const Evidence& evidence) { return judgeDrag(evidence, 0.002 * 0.41, 0.1, 6.18533, 0.01); },
             false},
            {"sphere_100",
             spheres,
             {},
             {},
             {},
             judgeSphere<1.087>,
             false,
             "sphere",
             {"domain.min=[-6, -6, -6]", "domain.max=[8, 6, 6]"}},
            {"sphere_1000",
             spheres,
             {},
             {},
             {},
             judgeSphere<0.4711>,
             false,
             "sphere",
             {"fluid.viscosity=0.001", "domain.spacing=0.025", "domain.min=[-4.5, -5, -5]", "domain.max=[7, 5, 5]",
              "time.end=50"}},
            {"gale", "That it does not blow up", {}, {}, {{"speed", topSpeed}}, judgeGale, false}};
}

} // namespace spindrift
