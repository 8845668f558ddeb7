#include "sim/solvers/lbm/lattice.hpp"

#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <numbers>

namespace spindrift {
namespace {

constexpr double usualLatticeSpeed = 0.05;
/// Bounce-back puts a wall where it should be at this viscosity (Ginzburg and Adler 1994), and strays above it.
constexpr double mostLatticeViscosity = 0.125;
/// A flow is resolved where its speed changes by less than this share from one cell to the next.
constexpr double resolvedStrain = 0.1;

/// The largest share by which a period is not whole cells.
double misfitOf(const Domain& domain, double pitch) {
    double misfit = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double cells = domain.period()[axis] / pitch;
        misfit = std::max(misfit, cells > 0 ? std::abs(std::round(cells) / cells - 1) : 0);
    }
    return misfit;
}

/// The spacing, or the nearest pitch that divides the periods.
double pitchOf(const Scene& scene) {
    constexpr double mostMisfit = 1e-3;
    const Domain& domain = scene.domain;
    const glm::dvec3 periods = domain.period();
    const double longest = std::max({periods.x, periods.y, periods.z});
    if (longest == 0) {
        return domain.spacing;
    }
    const auto asked = static_cast<int>(std::lround(longest / domain.spacing));
    for (int change = 0; change <= asked / 4; ++change) {
        for (const int cells : {asked - change, asked + change}) {
            if (misfitOf(domain, longest / cells) < mostMisfit) {
                return longest / cells;
            }
        }
    }
    throw InputError(fmt::format("{}: the lbm solver's cells are cubes, and none of about {:g} m divides the periods "
                                 "of {:g}, {:g} and {:g} m; make each a multiple of the spacing",
                                 scene.name, domain.spacing, periods.x, periods.y, periods.z));
}

double longestStepOf(const Scene& scene, double pitch, double speed) {
    double rate = speed / (scene.lbm.latticeSpeed.value_or(usualLatticeSpeed) * pitch);
    if (!scene.lbm.latticeSpeed || speed == 0) {
        rate = std::max(rate, scene.fluid.viscosity / (mostLatticeViscosity * pitch * pitch));
    }
    return rate > 0 ? 1 / rate : 1; // Where nothing will ever move, any step serves.
}

/// Rounding to 16 bits makes the largest eddy wander at random. A stream, a solid or gravity holds it in place. With
/// none of those, its decay while the fluid crosses the domain must be 200 times its wandering. In 3D, viscosity
/// must also damp the noise of a cell, which would otherwise set off instabilities early.
bool outweighsRounding(const Scene& scene, const NodeBox& box, double speed, double dt) {
    constexpr double noise = 0.4 * 8 / (1 << 15); // of a cell in a step, over the speed: 0.4 codes of the widest range
    const auto drives = [](const FaceValues& face) { return face.velocity.has_value(); };
    if (speed == 0 || !scene.solids.empty() || std::ranges::any_of(scene.domain.faceValues, drives) ||
        scene.fluid.gravity != scene.restingGravity()) {
        return true;
    }
    constexpr double mostCellReynolds = 100;
    if (!scene.domain.flat && speed * box.pitch.x > mostCellReynolds * scene.fluid.viscosity) {
        return false;
    }
    const double length = box.pitch.x * std::max({box.cells.x, box.cells.y, box.cells.z});
    const double decay = 2 * scene.fluid.viscosity * std::pow(2 * std::numbers::pi / length, 2) * length / speed;
    return decay > 200 * noise * std::sqrt(length / (speed * dt * static_cast<double>(box.count())));
}

/// The middle extent of the largest solid, or else the domain's least.
double typicalLength(const Scene& scene) {
    const auto sidesOf = [&](const Bounds& bounds) {
        const glm::dvec3 size = bounds.clippedTo(scene.domain.bounds).size();
        std::array<double, 3> sides{size.x, size.y, size.z};
        std::ranges::sort(sides);
        return sides;
    };
    double length = 0;
    for (const Solid& solid : scene.solids) {
        const std::array<double, 3> sides = sidesOf(boundsOf(solid.shape));
        length = std::max(length, sides[scene.domain.flat ? 2 : 1]);
    }
    return length > 0 ? length : sidesOf(scene.domain.bounds)[scene.domain.flat ? 1 : 0];
}

Layers layersOf(const Scene& scene, const NodeBox& box, const Ranks& ranks) {
    const int rim = scene.lbm.tracers > 0 ? 2 : 1; // A tracer looks up to a cell ahead.
    if (const int most = std::max(box.cells.z / (2 * rim), 1); ranks.count() > most) {
        throw InputError(fmt::format("{}: each rank needs {} of the lattice's {} layers along z; use at most {}, or a "
                                     "finer spacing",
                                     scene.name, 2 * rim, box.cells.z, most));
    }
    return {box.cells.z, rim, box.periodic.z != 0, ranks.index(), ranks.count()};
}

} // namespace

NodeBox latticeBoxOf(const Scene& scene) {
    constexpr double rounding = 1e-3; // of a cell
    Domain filled = scene.domain;
    filled.spacing = pitchOf(scene);
    for (int axis = 0; axis < 3; ++axis) {
        const double cells = filled.bounds.size()[axis] / filled.spacing;
        const double half = filled.spacing * std::floor(cells + (filled.period()[axis] > 0 ? 0.5 : rounding)) / 2;
        filled.bounds.low[axis] = scene.domain.bounds.center()[axis] - half;
        filled.bounds.high[axis] = scene.domain.bounds.center()[axis] + half;
    }
    NodeBox box(filled);
    box.nodes = box.cells;
    box.isStaggered = false;
    return box;
}

Lattice::Lattice(const Scene& scene, Precision precision, const Ranks& ranks)
    : scene(scene), box(latticeBoxOf(scene)), layers(layersOf(scene, box, ranks)), faces(scene, box),
      speed(scalesOf(scene, box, faces).speed), longestStep(longestStepOf(scene, pitch(), speed)),
      isNarrow(scene.lbm.storage
                   ? scene.lbm.storage == 16
                   : precision == Precision::Single && outweighsRounding(scene, box, speed, longestStep)) {}

glm::dvec3 Lattice::relaxationFor(double dt) const {
    const double constant = scene.lbm.smagorinsky * scene.lbm.smagorinsky;
    return {0.5 + 3 * scene.fluid.viscosity * dt / (pitch() * pitch()),
            0.25 - 1.5 * constant * resolvedStrain * speed * dt / pitch(), 9 * constant};
}

std::string Lattice::describe() const {
    const double latticeSpeed = speed * longestStep / pitch();
    const double length = typicalLength(scene);
    return fmt::format("{} x {} x {} cells of {:.4g} m in {}, expected speed {:.3g} m/s, Reynolds number {:.3g} over "
                       "{:.3g} m, Mach number {:.3g}, relaxation time {:.6g} steps",
                       box.cells.x, box.cells.y, box.cells.z, pitch(), isNarrow ? "16 bits" : "full precision", speed,
                       speed * length / std::max(scene.fluid.viscosity, 1e-30), length,
                       latticeSpeed * std::numbers::sqrt3, relaxationFor(longestStep).x);
}

} // namespace spindrift
