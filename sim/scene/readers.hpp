// What the parts of the scene reader share. All of them throw InputError.
#pragma once

#include "sim/scene/scene.hpp"
#include "sim/scene/table.hpp"

namespace spindrift {

inline constexpr Limits lengthLimits{1e-7, 1e7};

inline glm::dvec3 flattened(glm::dvec3 vector, const Domain& domain) {
    return {vector.x, domain.flat ? 0 : vector.y, vector.z};
}

/// A path in a scene starts from the scene's folder; a preset's, from the working one.
inline std::filesystem::path pathFrom(const Scene& scene, const std::string& path) {
    return std::filesystem::path(scene.name).parent_path() / path;
}

/// The "motion" of a table, if it has one.
std::optional<MotionSettings> readMotion(const Table& owner, const Scene& scene);

SphSettings readSph(const Table& root);

/// The radius and the softening stay zero unless they are given, until fitParticles() knows the spacing.
ParticleSettings readParticles(const Table& root, const Domain& domain);
std::optional<double> spacingForRadius(const ParticleSettings& settings);
void fitParticles(const Table& root, Scene& scene);

/// Also sets the domain, which the camera frames.
void readProcedural(const Table& root, Scene& scene);

} // namespace spindrift
