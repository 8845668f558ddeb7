// What the parts of the scene reader share. All of them throw InputError.
#pragma once

#include "sim/scene/scene.hpp"
#include "sim/scene/table.hpp"

#include <set>

namespace spindrift {

inline constexpr Limits lengthLimits{1e-7, 1e7};
inline constexpr std::string_view forGridOnly = "is for the grid solver";
inline constexpr std::string_view needsAverages = "needs the lbm solver, and lbm.average_from";

inline glm::dvec3 flattened(glm::dvec3 vector, const Domain& domain) {
    return {vector.x, domain.flat ? 0 : vector.y, vector.z};
}

/// A path in a scene starts from the scene's folder; a preset's, from the working one.
inline std::filesystem::path pathFrom(const Scene& scene, const std::string& path) {
    return std::filesystem::path(scene.name).parent_path() / path;
}

std::string describe(const Bounds& bounds);

/// The name, unless it is taken.
std::string claimName(const Table& table, const std::string& name, std::set<std::string>& taken);

/// All but the spacing and the motion.
Domain readDomain(const Table& table, const Scene& scene);
Surface readSurface(const Table& table, std::string_view key, const Scene& scene);

/// A mesh adds to the scene's reports. `inside` is what it takes for its inside.
Shape readShape(const Table& table, Scene& scene, Inside inside);
void requireInDomain(const Table& table, const Shape& shape, const Domain& domain);
/// A shape with an inside, in the domain.
Shape readRegion(const Table& table, Scene& scene);

void readSolids(const Table& root, Scene& scene);
/// Repeats the solids that are near a periodic face beyond the opposite one.
void addPeriodicImages(const Table& root, Scene& scene);
/// So that no particle sees another twice.
double leastSpacingsInPeriod(const Scene& scene);
void readEmittersAndDrains(const Table& root, Scene& scene);
void readGauges(const Table& root, Scene& scene);

/// The "motion" of a table, if it has one.
std::optional<MotionSettings> readMotion(const Table& owner, const Scene& scene, glm::dvec3 usualPivot);

SphSettings readSph(const Table& root);

FlipSettings readFlip(const Table& root);
GridSettings readGrid(const Table& root);
LbmSettings readLbm(const Table& root, const Scene& scene);
/// Of a fill or an emitter.
Dose readDose(const Table& table, const Scene& scene);

void readCamera(const Table& root, Scene& scene);
void readLook(const Table& root, Scene& scene);
/// After the rest.
void readOutput(const Table& root, Scene& scene);

/// The radius and the softening stay zero unless they are given, until fitParticles() knows the spacing.
ParticleSettings readParticles(const Table& root, const Domain& domain);
std::optional<double> spacingForRadius(const ParticleSettings& settings);
void fitParticles(const Table& root, Scene& scene);

/// Also sets the domain, which the camera frames.
void readProcedural(const Table& root, Scene& scene);

} // namespace spindrift
