// What each validation scene is held to. docs/validation.md gives the figures.
#include "app/validate/curves.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace spindrift {
namespace {

double gravityOf(const Scene& scene) {
    return length(scene.fluid.gravity);
}

/// Each gauge stands in or above one fill, whose top is the level there.
Verdict judgeRest(const Evidence& evidence, double share) {
    const Scene& scene = evidence.scene;
    const double weight = weightOf(scene);
    const auto settled = [&](const Curve& curve) { return partBetween(curve, 0.95 * scene.end, scene.end + 1); };
    Verdict verdict;
    double deepest = 0;
    for (const Gauge& gauge : scene.gauges) {
        const auto isBelow = [&](const Fill& fill) {
            return boundsOf(fill.shape).contains({gauge.at.x, gauge.at.y, 0});
        };
        const double level = boundsOf(std::ranges::find_if(scene.fills, isBelow)->shape).high.z;
        const double expected = weight * std::max(level - gauge.at.z, 0.0);
        const Curve& curve = evidence.curves.at(gauge.name);
        const std::string quantity = fmt::format("pressure, {} (Pa)", gauge.name);
        verdict.findings.push_back(
            {quantity, farthestFrom(settled(curve), expected), expected, share * weight * level});
        verdict.plots.push_back({"time (s)", quantity, curve, sampledLike(curve, [&](double) { return expected; })});
        deepest = std::max(deepest, level);
    }
    verdict.findings.push_back({"top speed (m/s)", farthestFrom(settled(evidence.curves.at("speed")), 0), 0,
                                0.01 * std::sqrt(gravityOf(scene) * deepest)});
    return verdict;
}

double frontOf(Simulation& simulation) {
    const auto along = [](const ParticleState& particle) { return particle.position.x; };
    return along(std::ranges::max(simulation.particles(), {}, along)) + simulation.scene().domain.spacing / 2;
}

Verdict judgeFront(const Evidence& evidence) {
    constexpr double gateDelay = 0.25; // in their unit of time
    const double width = boundsOf(evidence.scene.fills[0].shape).size().x;
    Curve ours = evidence.curves.at("front");
    for (glm::dvec2& point : ours) {
        point = {point.x * std::sqrt(2 * gravityOf(evidence.scene) / width) + gateDelay, point.y / width};
    }
    Curve measured{{6.822, 9.986}};
    for (const auto& [file, table] : evidence.tables) {
        measured.clear();
        for (std::size_t row = 0; row < table.at("front_x_over_a").size(); ++row) {
            if (std::abs(table.at("column_width_a_m")[row] - width) < 1e-6) {
                measured.emplace_back(table.at("t_sqrt_2g_over_a")[row], table.at("front_x_over_a")[row]);
            }
        }
    }
    Curve ratios = measured;
    for (glm::dvec2& point : ratios) {
        point.y = valueAt(ours, point.x) / point.y;
    }
    return {{{"front over the measured one, at worst", farthestFrom(ratios, 1), 1, 0.1}},
            {{"time, in units of sqrt(a / 2g)", "front, in column widths a", ours, measured}}};
}

const ReferenceTable kleefsmanHeights{"kleefsman2005_height.csv",
                                      {"t_s", "H1_x0p496_m", "H2_x0p992_m", "H3_x1p488_m", "H4_x2p638_m"}};
const ReferenceTable kleefsmanPressures{"kleefsman2005_pressure.csv", {"t_s", "P1_Pa", "P3_Pa"}};

/// The coarse run ends after the first impact. Its few particles resolve the block too badly to give pressures, and the
/// flip solver is held to the heights alone.
Verdict judgeKleefsman(const Evidence& evidence) {
    constexpr double arrivalPressure = 1000; // Pa; far above the sensors' noise, and a tenth of the peak
    const bool isFlip = evidence.scene.solver == "flip";
    const double heightTolerance = isFlip ? 0.04 : 0.03;
    const Curve& lowest = evidence.curves.at("P1");
    Verdict verdict{{{"arrival at P1 (s)", firstReaching(lowest, arrivalPressure), 0.394, 0.03}}, {}};
    if (evidence.tables.empty()) {
        verdict.plots.push_back({"time (s)", "P1 (Pa)", lowest, {{0.394, arrivalPressure}}});
        return verdict;
    }
    for (const ReferenceTable& reference : {kleefsmanHeights, kleefsmanPressures}) {
        const Columns& table = evidence.tables.at(reference.file);
        const bool isHeight = reference.file == kleefsmanHeights.file;
        for (std::size_t column = 1; column < reference.columns.size(); ++column) {
            const std::string gauge = reference.columns[column].substr(0, 2);
            const std::string label = gauge + (isHeight ? " (m)" : " (Pa)");
            const Curve measured = pairedUp(table.at("t_s"), table.at(reference.columns[column]));
            const Curve& ours = evidence.curves.at(gauge);
            if (isHeight || !(evidence.isCoarse || isFlip)) {
                verdict.findings.push_back({"RMS error of " + label, rootMeanSquareGap(ours, measured), 0,
                                            isHeight ? heightTolerance : 0.08 * farthestFrom(measured, 0)});
            }
            verdict.plots.push_back({"time (s)", label, ours, partBetween(measured, 0, evidence.scene.end)});
        }
    }
    return verdict;
}

/// An impact begins where the sensor, which stands at the level of rest, first reads more than sloshing alone gives.
Verdict judgeSloshing(const Evidence& evidence) {
    constexpr double impactPressure = 500; // Pa
    constexpr double halfPeriod = 0.8;
    const Curve& ours = evidence.curves.at("sensor");
    Verdict verdict{{}, {{"time (s)", "pressure (Pa)", ours, {}}}};
    for (const double measured : {2.375, 4.046, 5.670}) {
        const Curve around = partBetween(ours, measured - halfPeriod, measured + halfPeriod);
        verdict.findings.push_back({fmt::format("impact {} (s)", verdict.findings.size() + 1),
                                    firstReaching(around, impactPressure), measured, 0.08});
        verdict.plots[0].reference.emplace_back(measured, impactPressure);
    }
    for (const auto& [file, table] : evidence.tables) {
        verdict.plots[0].reference = pairedUp(table.at("t_s"), table.at("p_mean_10ms_Pa"));
    }
    return verdict;
}

/// Heights come from the level's spread over the last three periods, which harmonics that travel apart do not bias.
Verdict judgeFlume(const Evidence& evidence) {
    constexpr double period = 1.5; // s
    const auto lateLevel = [&](const std::string& gauge) {
        return partBetween(evidence.curves.at(gauge), evidence.scene.end - 3 * period, evidence.scene.end + 1);
    };
    const auto spreadOf = [](const Curve& level) {
        return rootMeanSquareGap(level, sampledLike(level, [mean = meanOf(level)](double) { return mean; }));
    };
    const Curve near = lateLevel("near");
    const Curve far = lateLevel("far");
    return {{{"share of the height that is kept", spreadOf(far) / spreadOf(near), 1, 0.1}},
            {{"time (s)", "level (m)", far, near}}};
}

double orbitalEnergy(Simulation& simulation) {
    const std::vector<ParticleState> two = simulation.particles();
    return simulation.statistics(simulation.time()).kineticEnergy - simulation.scene().particles.gravitationalConstant *
                                                                        two[0].mass * two[1].mass /
                                                                        distance(two[0].position, two[1].position);
}

Verdict judgeOrbit(const Evidence& evidence) {
    const Curve& energy = evidence.curves.at("energy");
    const double first = energy.front().y;
    return {{{"energy, at worst (J)", farthestFrom(energy, first), first, 1e-4 * std::abs(first)}},
            {{"time (s)", "energy (J)", energy, sampledLike(energy, [&](double) { return first; })}}};
}

Verdict judgeRolling(const Evidence& evidence) {
    const ParticleSettings& settings = evidence.scene.particles;
    const double start = length(settings.bodies[0].velocity);
    const Curve& speed = evidence.curves.at("speed");
    const Curve expected = sampledLike(speed, [&](double time) {
        return std::max(start - settings.friction * gravityOf(evidence.scene) * time, 5 * start / 7);
    });
    return {{{"rolling speed (m/s)", speed.back().y, expected.back().y, 1e-4 * start},
             {"RMS error of the speed (m/s)", rootMeanSquareGap(speed, expected), 0, 2e-3 * start}},
            {{"time (s)", "speed (m/s)", speed, expected}}};
}

std::vector<ValidationCase> motionCases() {
    return {{"still_water",
             "Hydrostatics",
             {"domain.spacing=0.016"},
             {},
             {{"speed", topSpeed}},
             [](const Evidence& evidence) { return judgeRest(evidence, 0.01); }},
            {"thin_plate",
             "Hydrostatics",
             {"domain.spacing=0.01", "domain.flat=true"},
             {},
             {{"speed", topSpeed}},
             [](const Evidence& evidence) { return judgeRest(evidence, 0.02); }},
            {"martin_moyce",
             "Martin and Moyce (1952), with a gate delay of 0.25 in their unit of time",
             {},
             {{"martin_moyce1952_front.csv", {"t_sqrt_2g_over_a", "front_x_over_a", "column_width_a_m"}}},
             {{"front", frontOf}},
             judgeFront},
            {"kleefsman",
             "Kleefsman et al. (2005); SPHERIC test 2",
             {"domain.spacing=0.02", "time.end=0.6"},
             {kleefsmanHeights, kleefsmanPressures},
             {},
             judgeKleefsman},
            {"sloshing",
             "Souto-Iglesias and Botia-Vera; SPHERIC test 10",
             {"domain.spacing=0.005"},
             {{"spheric10_sloshing_lateral_water.csv", {"t_s", "p_mean_10ms_Pa"}}},
             {},
             judgeSloshing},
            {"flume", "The same wave, five wavelengths earlier", {}, {}, {}, judgeFlume, false},
            {"kepler", "The conservation of energy", {}, {}, {{"energy", orbitalEnergy}}, judgeOrbit},
            {"rolling", "Coulomb's friction on a solid sphere", {}, {}, {{"speed", topSpeed}}, judgeRolling}};
}

/// One of the cases, with the solver changed. Without `coarse` overrides it has no coarse version.
ValidationCase under(const std::string& solver, const std::vector<ValidationCase>& cases, const std::string& name,
                     const std::vector<std::string>& overrides, std::vector<std::string> coarse) {
    ValidationCase changed = *std::ranges::find(cases, name, &ValidationCase::name);
    changed.name = solver + "_" + name;
    changed.scene = changed.scene.empty() ? name : changed.scene;
    changed.overrides.append_range(overrides);
    changed.overrides.push_back(fmt::format("solver='{}'", solver));
    changed.hasCoarse = !coarse.empty();
    changed.coarse = std::move(coarse);
    return changed;
}

} // namespace

const std::vector<ValidationCase>& validationCases() {
    static const std::vector<ValidationCase> cases = [] {
        std::vector<ValidationCase> all = motionCases();
        all.append_range(forceCases());
        all.append_range(gridCases());
        // Walls with slip leave the flip solver's splash far too much energy.
        std::vector<std::string> realWalls{"domain.spacing=0.01", "solid.0.surface='no-slip'"};
        for (const char* face : {"x_min", "x_max", "y_min", "y_max", "z_min"}) {
            realWalls.push_back(fmt::format("domain.faces.{}='no-slip'", face));
        }
        all.append_range(
            std::array{under("flip", all, "still_water", {}, {"domain.spacing=0.013"}),
                       under("flip", all, "thin_plate", {}, {"domain.spacing=0.013", "domain.flat=true"}),
                       under("flip", all, "kleefsman", realWalls, {"domain.spacing=0.03", "time.end=0.6"}),
                       under("flip", all, "buoyancy", {}, {"domain.spacing=0.0125", "time.end=0.3"}),
                       under("flip", all, "draft", {}, {"domain.flat=true"}),
                       under("flip", all, "poiseuille", {}, {"domain.spacing=0.00333", "domain.flat=true"})});
        all.append_range(flipCases());
        all.append_range(std::array{under("lbm", all, "cavity_100", {}, {"domain.spacing=0.015625"}),
                                    under("lbm", all, "cavity_1000", {}, {}), under("lbm", all, "taylor_green", {}, {}),
                                    under("lbm", all, "cylinder", {"domain.spacing=0.002", "time.end=8"}, {})});
        all.append_range(lbmCases());
        return all;
    }();
    return cases;
}

} // namespace spindrift
