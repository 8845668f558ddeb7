// The cases of the grid solver and its pressure. docs/validation.md gives the figures.
#include "app/poisson.hpp"
#include "app/validate/curves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace spindrift {
namespace {

Verdict judgePressure(const Evidence& evidence) {
    const auto aroundMesh = static_cast<double>(evidence.simulation.statistics(0).pressureIterations);
    Verdict verdict{{{"iterations around a mesh", aroundMesh, 0, 25}}, {}};
    Curve errors;
    for (int side = 32; side <= (evidence.isCoarse ? 128 : 512); side *= 2) {
        PoissonCube cube(evidence.device, side);
        cube.poseNoise();
        verdict.findings.push_back(
            {fmt::format("iterations on {}^3", side), static_cast<double>(cube.solve().iterations), 0, 12});
        if (side <= 128) {
            errors.emplace_back(std::log2(side), std::log2(cube.manufacturedError()));
        }
    }
    for (const auto [coarse, fine] : errors | std::views::pairwise) {
        verdict.findings.push_back({fmt::format("order up to {}^3", std::exp2(fine.x)), coarse.y - fine.y, 2, 0.1});
    }
    verdict.plots.push_back({"log2 of the cells along a side", "log2 of the error", errors,
                             sampledLike(errors, [&](double x) { return errors[0].y - 2 * (x - errors[0].x); })});
    return verdict;
}

/// The velocity across the middle of a flat square, along the line that runs with an axis.
Curve centerLine(const std::vector<CellState>& cells, int axis, double atEnd) {
    const auto side = static_cast<std::size_t>(std::lround(std::sqrt(cells.size())));
    Curve line{{0, 0}};
    for (std::size_t along = 0; along < side; ++along) {
        const auto at = [&](std::size_t across) {
            return cells[axis == 0 ? along + side * across : across + side * along];
        };
        line.emplace_back(at(0).center[axis], (at((side - 1) / 2).velocity + at(side / 2).velocity)[2 - axis] / 2);
    }
    line.emplace_back(1, atEnd);
    return line;
}

const ReferenceTable ghiaU{"ghia1982_cavity_u.csv", {"y_over_L", "u_over_U_Re100"}};
const ReferenceTable ghiaV{"ghia1982_cavity_v.csv", {"x_over_L", "v_over_U_Re100"}};

/// The extrema are the least u, and the greatest and least w.
Verdict judgeCavity(const Evidence& evidence, glm::dvec3 extrema) {
    const std::vector<CellState> cells = evidence.simulation.cells();
    Verdict verdict{
        {}, {{"z (m)", "u (m/s)", centerLine(cells, 2, 1), {}}, {"x (m)", "w (m/s)", centerLine(cells, 0, 0), {}}}};
    const auto hold = [&](const std::string& quantity, Plot& plot, double expected) {
        const glm::dvec2 found = std::ranges::max(plot.ours, {}, [&](glm::dvec2 point) { return point.y * expected; });
        verdict.findings.push_back({quantity, found.y, expected, 0.01 * std::abs(expected)});
        plot.reference.emplace_back(found.x, expected);
    };
    hold("least u (m/s)", verdict.plots[0], extrema.x);
    hold("greatest w (m/s)", verdict.plots[1], extrema.y);
    hold("least w (m/s)", verdict.plots[1], extrema.z);
    for (const auto& [file, columns] : evidence.tables) {
        const ReferenceTable& table = file == ghiaU.file ? ghiaU : ghiaV;
        Plot& plot = verdict.plots[file == ghiaU.file ? 0 : 1];
        plot.reference = pairedUp(columns.at(table.columns[0]), columns.at(table.columns[1]));
        const Curve gaps =
            sampledLike(plot.reference, [&](double x) { return valueAt(plot.ours, x) - valueAt(plot.reference, x); });
        verdict.findings.push_back({"worst gap from Ghia's " + plot.yLabel, farthestFrom(gaps, 0), 0, 0.01});
    }
    return verdict;
}

double meanEnergy(Simulation& simulation) {
    return simulation.statistics(simulation.time()).kineticEnergy /
           std::pow(simulation.scene().domain.bounds.size().x, 3);
}

const ReferenceTable spectral{"taylor_green_re1600.csv", {"t_U_over_L", "dissipation_L_over_U3"}};

Verdict judgeTaylorGreen(const Evidence& evidence) {
    constexpr glm::dvec2 expected(8.97, 0.012858);
    Plot plot{"time (s)", "dissipation (W/kg)", {}, {expected}};
    for (const auto [before, after] : evidence.curves.at("energy") | std::views::pairwise) {
        plot.ours.emplace_back((before.x + after.x) / 2, (before.y - after.y) / (after.x - before.x));
    }
    for (const auto& [file, table] : evidence.tables) {
        plot.reference =
            partBetween(pairedUp(table.at(spectral.columns[0]), table.at(spectral.columns[1])), 0, evidence.scene.end);
    }
    const glm::dvec2 peak = std::ranges::max(plot.ours, {}, &glm::dvec2::y);
    return {{{"peak of the dissipation (W/kg)", peak.y, expected.y, 0.03 * expected.y},
             {"its time (s)", peak.x, expected.x, 0.3}},
            {plot}};
}

/// The references are the middles of the published intervals.
Verdict judgeCylinder(const Evidence& evidence) {
    constexpr double drag = 3.23;
    constexpr double strouhal = 0.3;
    constexpr double diameter = 0.1; // The mean speed and the density are 1.
    const auto late = [&](const std::string& name) {
        const Curve force = partBetween(evidence.curves.at(name), evidence.scene.end - 1.5, evidence.scene.end);
        return sampledLike(force, [&](double time) { return 2 * valueAt(force, time) / diameter; });
    };
    const Curve along = late("force.x");
    const Curve across = late("force.z");
    std::vector<double> rises;
    for (const auto [before, after] : across | std::views::pairwise) {
        if (before.y < 0 && after.y >= 0) {
            rises.push_back(std::lerp(before.x, after.x, before.y / (before.y - after.y)));
        }
    }
    const double frequency = rises.size() > 1 ? static_cast<double>(rises.size() - 1) / (rises.back() - rises[0]) : 0;
    Verdict verdict{{{"greatest drag coefficient", farthestFrom(along, 0), drag, 0.02 * drag},
                     {"Strouhal number", frequency * diameter, strouhal, 0.02 * strouhal}},
                    {{"time (s)", "drag coefficient", along, sampledLike(along, [](double) { return drag; })},
                     {"time (s)", "lift coefficient", across, sampledLike(across, [](double) { return 1; })}}};
    if (evidence.scene.solver == "lbm") {
        verdict.findings.push_back({"greatest lift coefficient", farthestFrom(across, -1), 1, 0.02});
    }
    return verdict;
}

double nusseltNumber(Simulation& simulation) {
    const std::vector<CellState> cells = simulation.cells();
    const double hot = simulation.scene().domain.faceValues[0].temperature.value_or(0);
    Curve slopes;
    for (const CellState& cell : cells) {
        if (cell.center.x == cells[0].center.x) {
            slopes.emplace_back(cell.center.z, (hot - cell.temperature) / cell.center.x);
        }
    }
    return meanOf(slopes);
}

template <double expected>
Verdict judgeHeat(const Evidence& evidence) {
    const Curve curve = partBetween(evidence.curves.at("Nusselt"), evidence.scene.end / 10, HUGE_VAL);
    return {{{"Nusselt number", curve.back().y, expected, 0.01 * expected}},
            {{"time (s)", "Nusselt number", curve, sampledLike(curve, [](double) { return expected; })}}};
}

/// `sides` is in cells, at full size and coarse; zero if there is no coarse version.
ValidationCase heatedCavity(int power, glm::ivec2 sides, double end, Verdict (*judge)(const Evidence&)) {
    const auto spacingFor = [](int side) { return fmt::format("domain.spacing={}", 1.0 / side); };
    return {fmt::format("heated_cavity_1e{}", power),
            "de Vahl Davis (1983)",
            {spacingFor(sides.y)},
            {},
            {{"Nusselt", nusseltNumber}},
            judge,
            sides.y > 0,
            "heated_cavity",
            {spacingFor(sides.x), fmt::format("fluid.thermal_expansion=1e{}", power - 4),
             fmt::format("time.end={}", end), fmt::format("output.gauge_interval={}", end / 50)}};
}

} // namespace

std::vector<ValidationCase> gridCases() {
    return {{"pressure", "A manufactured solution", {"domain.spacing=0.027"}, {}, {}, judgePressure},
            {"cavity_100",
             "Ghia, Ghia and Shin (1982); the extrema of Botella and Peyret (1998)",
             {"domain.spacing=0.015625"},
             {ghiaU, ghiaV},
             {},
             [](const Evidence& evidence) { return judgeCavity(evidence, {-0.2140424, 0.1795728, -0.2538030}); },
             true,
             "cavity"},
            {"cavity_1000",
             "Botella and Peyret (1998)",
             {},
             {},
             {},
             [](const Evidence& evidence) { return judgeCavity(evidence, {-0.3885698, 0.3769447, -0.5270771}); },
             false,
             "cavity",
             {"domain.spacing=0.00390625", "fluid.viscosity=0.001", "time.end=60"}},
            {"taylor_green",
             "The spectral run on 512^3 of the International Workshop on High-Order CFD Methods",
             {},
             {spectral},
             {{"energy", meanEnergy}},
             judgeTaylorGreen,
             false},
            {"cylinder", "Schaefer and Turek (1996), case 2D-2", {"domain.spacing=0.005"}, {}, {}, judgeCylinder},
            heatedCavity(3, {64, 32}, 0.6, judgeHeat<1.118>),
            heatedCavity(4, {80, 48}, 0.4, judgeHeat<2.243>),
            heatedCavity(5, {128, 0}, 0.25, judgeHeat<4.519>),
            heatedCavity(6, {192, 0}, 0.15, judgeHeat<8.8>)};
}

} // namespace spindrift
