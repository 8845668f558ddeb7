#include "sim/solvers/flip/setup.hpp"

#include "sim/solvers/body_table.hpp"
#include "sim/solvers/pressure/pressure_solver.hpp"

namespace spindrift {
namespace {

/// The shortest waves on the surface are unstable from about 1.1 times the root of a cell over gravity.
constexpr double waveLimit = 0.5;
constexpr double viscousLimit = 0.45;
/// How many times too long a step may be for the fastest flow to expect, while nothing yet moves that fast.
constexpr double calmFactor = 4;

double longestStepOf(const Scene& scene, double flowSpeed) {
    const CellBox box(scene.domain);
    const double pitch = std::sqrt(box.scale());
    const glm::dvec3 size = scene.domain.bounds.size();
    const double shaking = scene.domain.motion ? flowSpeed * flowSpeed / (2 * std::max({size.x, size.y, size.z})) : 0;
    double driven = std::max(2 * topDrivenSpeed(scene), flowSpeed / calmFactor);
    for (const Emitter& emitter : scene.emitters) {
        driven = std::max(driven, length(emitter.velocity));
    }
    return 1 / std::max({std::sqrt(std::max(length(scene.fluid.gravity), shaking) / pitch) / waveLimit,
                         driven / (scene.flip.cfl * pitch),
                         scene.fluid.viscosity * dot(box.weights(), glm::dvec3(1)) / (viscousLimit * box.scale())});
}

} // namespace

FlipSetup setUpFlip(const Scene& scene) {
    Scene finer = scene;
    finer.domain.spacing /= particlesAcrossCell;
    FlipSetup setup{seedsOf(scene, Parcels(finer)), {}};
    setup.scales.flowSpeed = flowSpeedOf(scene, setup.seeds);
    setup.scales.longestStep = longestStepOf(scene, setup.scales.flowSpeed);
    double room = scene.domain.volume();
    for (const Solid& solid : scene.solids) {
        room -= solid.isImage ? 0 : volumeWithin(scene.domain, solid.shape);
    }
    setup.scales.room = std::max(room, 0.0);
    return setup;
}

} // namespace spindrift
