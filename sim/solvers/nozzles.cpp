#include "sim/solvers/nozzles.hpp"

#include "kernels/liquid/kernels.hpp"
#include "sim/geometry/section.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace spindrift {
namespace {

using Layout = kernels::liquid::Nozzles<double>;

constexpr double mostCells = 1 << 22;
constexpr double mostEmitted = 2e9; ///< Ids have 31 bits.

bool isOpenToLiquid(const Scene& scene, glm::dvec3 point) {
    return scene.domain.bounds.contains(point) && std::ranges::none_of(scene.solids, [&](const Solid& solid) {
               return !solid.moves() && holds(solid.shape, point);
           });
}

} // namespace

Nozzles::Nozzles(const Scene& scene, double spacing, double secondsPerTick)
    : index(scene.emitters.size() * Layout::nozzleHeaderSize) {
    for (const Emitter& emitter : scene.emitters) {
        add(scene, emitter, spacing, secondsPerTick);
    }
    valves.emplace_back(0);
    if (const double births = mostBirthsIn(scene.end / secondsPerTick / Layout::longestStepTicks);
        births > mostEmitted) {
        throw InputError(
            fmt::format("{}: the emitters would add {:.3g} particles, and the limit is {:g}; coarsen the spacing",
                        scene.name, births, mostEmitted));
    }
}

// Streams that start in a solid or outside the domain are left out, with their flow.
void Nozzles::add(const Scene& scene, const Emitter& emitter, double spacing, double secondsPerTick) {
    const double speed = length(emitter.velocity);
    const Section section(emitter.shape, emitter.velocity / speed, scene.domain.flat);
    const glm::dvec2 cells =
        max(round(glm::dvec2(length(section.edge(0)), scene.domain.flat ? 0 : length(section.edge(1))) / spacing), 1.0);
    if (cells.x * cells.y > mostCells) {
        throw InputError(
            fmt::format("{}: [[emitter]] is more than {:.3g} spacings in section", emitter.where, mostCells));
    }
    const glm::ivec2 size(cells);
    std::vector<int> mask;
    std::vector<int> streams;
    int covered = 0;
    for (int cell = 0; cell < size.x * size.y; ++cell) {
        const glm::dvec2 shares = (glm::dvec2(glm::ivec2(cell % size.x, cell / size.x)) + 0.5) / cells;
        const bool isCovered = section.covers(shares);
        covered += isCovered ? 1 : 0;
        mask.push_back(
            isCovered && isOpenToLiquid(scene, section.pointAt(shares) + 0.5 * spacing / speed * emitter.velocity) ? 1
                                                                                                                   : 0);
        if (mask.back() != 0) {
            streams.push_back(cell);
        }
    }
    if (streams.empty()) {
        throw InputError(fmt::format(
            "{}: [[emitter]] has no way out: its centre is in a solid, or it points out of the domain", emitter.where));
    }

    // Particles have the volume of those in a fill, as nearly as whole ticks allow.
    const double flow = speed * emitter.section / covered;
    const double interval = std::round(std::pow(spacing, scene.domain.dimensions()) / flow / secondsPerTick);
    if (interval < Layout::longestStepTicks || interval > 1 << 29) {
        throw InputError(fmt::format("{}: [[emitter]] at {:g} m/s is too {} for this spacing and time step",
                                     emitter.where, speed, interval < Layout::longestStepTicks ? "fast" : "slow"));
    }
    const double layers =
        std::min(std::round((emitter.stop - emitter.start) / (interval * secondsPerTick)), mostEmitted);
    const int firstMask = static_cast<int>(index.size());
    std::ranges::copy(std::array{size.x, size.y, firstMask, firstMask + static_cast<int>(mask.size()),
                                 static_cast<int>(streams.size()), static_cast<int>(interval),
                                 static_cast<int>(layers)},
                      &index[valves.size() * Layout::nozzleHeaderSize]);
    index.insert(index.end(), mask.begin(), mask.end());
    index.insert(index.end(), streams.begin(), streams.end());
    shapes.insert(shapes.end(), {{section.corner() - scene.domain.bounds.center(), flow * interval * secondsPerTick},
                                 {section.edge(0) / cells.x, 0},
                                 {section.edge(1) / cells.y, 0},
                                 {emitter.velocity, flow}});
    const auto start = static_cast<std::int64_t>(std::min(emitter.start / secondsPerTick, 1e18));
    valves.emplace_back(start & ((1 << Layout::lowTickBits) - 1), start >> Layout::lowTickBits, 0, 0);
}

int Nozzles::entry(int emitter, int which) const {
    return index[emitter * Layout::nozzleHeaderSize + which];
}

double Nozzles::mostBirthsIn(double steps) const {
    double births = 0;
    for (int emitter = 0; emitter + 1 < std::ssize(valves); ++emitter) {
        births +=
            entry(emitter, Layout::streamCountEntry) *
            std::min<double>(std::ceil(steps * Layout::longestStepTicks / entry(emitter, Layout::intervalEntry)) + 1,
                             entry(emitter, Layout::layerCountEntry));
    }
    return births;
}

} // namespace spindrift
