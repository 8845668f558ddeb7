// What the commands that simulate have in common.
#pragma once

#include "app/options.hpp"
#include "app/progress.hpp"

namespace spindrift {

/// Opens the device, and says which and why.
std::unique_ptr<Device> openAndAnnounce(const Options& options);

Scene loadSceneFor(const Options& options, const Device& device);

/// The size of the job, and whether the spacing was chosen for the user.
std::string describeSize(const Scene& scene, const SolverPlan& plan);

/// What --size says, or else what suits the scene.
glm::ivec2 pictureSize(const Options& options, const Scene& scene);

/// Toward a time or a step limit, whichever is nearer.
void showProgress(Progress& progress, const Simulation& simulation, double end, std::int64_t stepLimit);

/// An output that is due at each multiple of an interval.
struct Series {
    double interval = 0;
    std::function<void(double time)> write;
};

/// Runs to the scene's end, the step limit or a stop signal, and writes each output from time 0 to where it got.
void play(Simulation& simulation, const std::vector<Series>& outputs, const Options& options);

} // namespace spindrift
