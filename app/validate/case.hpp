// A validation case: an ordinary scene, and what its results are held to.
#pragma once

#include "sim/io/csv.hpp"
#include "sim/simulation.hpp"

namespace spindrift {

/// Points in the order of their x.
using Curve = std::vector<glm::dvec2>;

struct Finding {
    std::string quantity; ///< with its unit
    double measured = 0;
    double reference = 0;
    double tolerance = 0; ///< in the same unit

    [[nodiscard]] bool passed() const { return std::abs(measured - reference) <= tolerance; }
};

struct Plot {
    std::string xLabel;
    std::string yLabel;
    Curve ours;
    Curve reference;
};

struct Verdict {
    std::vector<Finding> findings;
    std::vector<Plot> plots;
};

/// What a run gave, and what there is to hold it to.
struct Evidence {
    const Scene& scene;
    Simulation& simulation; ///< at its end
    Device& device;
    /// Each gauge and each of the case's own readings, by name, against time.
    std::map<std::string, Curve> curves;
    /// The case's tables, by file, if the user has them.
    std::map<std::string, Columns> tables;
    bool isCoarse = false;
};

struct ReferenceTable {
    std::string file;
    std::vector<std::string> columns; ///< the first is the time
};

struct ValidationCase {
    std::string name;
    std::string source;              ///< of the reference
    std::vector<std::string> coarse; ///< the overrides that make it quick on a CPU
    std::vector<ReferenceTable> tables;
    /// Readings beyond the gauges. They are of the end of the step that reaches each gauge interval.
    std::map<std::string, double (*)(Simulation&)> readings;
    Verdict (*judge)(const Evidence&) = nullptr;
    bool hasCoarse = true;                ///< False if no run that a CPU can afford resolves it.
    std::string scene{};                  ///< in app/cases/validate, unless it has the case's name
    std::vector<std::string> overrides{}; ///< that make it this case
};

struct CaseResult {
    const ValidationCase& of;
    std::string summary;
    std::string setting; ///< the spacing, the size and the time taken
    std::string sceneText;
    Verdict verdict;
};

inline double topSpeed(Simulation& simulation) {
    return simulation.statistics(simulation.time()).maxSpeed;
}

/// Of a cubic metre of the fluid.
inline double weightOf(const Scene& scene) {
    return scene.fluid.density * length(scene.fluid.gravity);
}

const std::vector<ValidationCase>& validationCases();
/// Those of them that are about loads, floating, viscosity and surface tension.
std::vector<ValidationCase> forceCases();
/// Those of the grid solver and its pressure.
std::vector<ValidationCase> gridCases();
std::vector<ValidationCase> flipCases();
std::vector<ValidationCase> lbmCases();

/// A page that needs no other file.
std::string reportPage(const std::vector<CaseResult>& results, const DeviceInfo& device);

} // namespace spindrift
