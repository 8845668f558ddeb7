// What the commands that simulate have in common.
#pragma once

#include "app/options.hpp"
#include "app/progress.hpp"
#include "sim/io/checkpoint.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace spindrift {

/// Opens the device, and says which and why.
std::unique_ptr<Device> openAndAnnounce(const Options& options);

inline constexpr std::string_view checkpointName = "checkpoint";

/// What --from names, if it is given.
std::optional<Checkpoint> checkpointFor(const Options& options);

Scene loadSceneFor(const Options& options, const Device& device, const std::optional<Checkpoint>& from = std::nullopt);
/// So that its solver leaves room for the pictures.
Scene drawn(Scene scene);

/// The size of the job, and whether the spacing was chosen for the user.
std::string describeCount(const SolverPlan& plan);
std::string describeSize(const Scene& scene, const SolverPlan& plan);

/// What --size says, or else what suits the scene.
glm::ivec2 pictureSize(const Options& options, const Scene& scene);

/// Toward a time or a step limit, whichever is nearer.
void showProgress(Progress& progress, const Simulation& simulation, double end, std::int64_t stepLimit);

/// Says once that an emitter has run out of room.
class RoomWatch {
public:
    /// It looks at most once a frame.
    void look(Simulation& simulation, bool isLast = false);

private:
    double nextLook_ = 0;
};

/// The cases of those names, or all if there is no name. `kind` is what the InputError calls one.
template <class Case>
std::vector<const Case*> casesNamed(const std::vector<std::string>& names, const std::vector<Case>& all,
                                    std::string_view kind) {
    std::vector<std::string> known(all.size());
    std::ranges::transform(all, known.begin(), &Case::name);
    std::vector<const Case*> chosen;
    for (const std::string& name : names.empty() ? known : names) {
        const auto found = std::ranges::find(all, name, &Case::name);
        if (found == all.end()) {
            throw InputError(fmt::format(R"(there is no {} "{}"; there are {})", kind, name, fmt::join(known, ", ")));
        }
        chosen.push_back(&*found);
    }
    return chosen;
}

/// An output that is due at each multiple of an interval.
struct Series {
    double interval = 0;
    std::function<void(double time)> write;
    std::int64_t written = 0;
};

/// Runs to the scene's end, the step limit or a stop signal, and writes each output that is due up to where it got.
/// `atRest` is called between batches of steps, and last at the end, whenever none is due.
void play(Simulation& simulation, std::vector<Series> outputs, const Options& options,
          const std::function<void(const std::vector<Series>&, bool isLast)>& atRest = nullptr);

} // namespace spindrift
