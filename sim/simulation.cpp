#include "sim/simulation.hpp"

#include "sim/solvers/tank_frame.hpp"
#include "sim/stopwatch.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <utility>

namespace spindrift {
namespace {

constexpr double secondsPerBatch = 0.02;
constexpr double mostStepsPerBatch = Solver::mostStepsAtOnce;

/// For points that are measured from `origin`.
glm::mat4 matrixOf(const Pose& pose, glm::dvec3 origin) {
    glm::dmat4 matrix = mat4_cast(pose.rotation);
    matrix[3] = glm::dvec4(pose(origin) - origin, 1);
    return matrix;
}

void readState(Solver& solver, Device& device,
               const std::function<void(const NamedBuffer&, std::vector<std::byte>&)>& visit) {
    std::vector<std::byte> bytes;
    for (const NamedBuffer& entry : solver.state()) {
        bytes.resize(entry.buffer->bytes());
        device.read(*entry.buffer, bytes.data());
        visit(entry, bytes);
    }
}

} // namespace

Simulation::Simulation(Scene scene, Device& device, Ranks ranks)
    : scene_(std::move(scene)), device_(device), ranks_(std::move(ranks)), gauges_(scene_),
      tankMotion_(tankMotionOf(scene_)), solver_(makeSolver(scene_, device, ranks_)) {
    solver_->start();
    solver_->placeProbes(gauges_.probes());
    last_ = solver_->lastStep();
}

bool Simulation::advanceToward(double time, std::int64_t stepLimit) {
    const auto unfinished = [&] { return last_.end < time && last_.steps < stepLimit; };
    if (!unfinished()) {
        return false;
    }
    // No step is longer than the plan's, so all but the last of these surely end before `time`.
    const double safeSteps = std::ceil((time - last_.end) / plan().longestStep - 1e-3);
    const double steps = std::clamp(std::min(safeSteps, static_cast<double>(stepLimit - last_.steps)), 1.0,
                                    static_cast<double>(batchLimit_));
    const Stopwatch stopwatch;
    solver_->advance(static_cast<int>(steps));
    last_ = solver_->lastStep();
    const double seconds = ranks_.max(stopwatch.seconds());
    batchLimit_ = static_cast<int>(std::clamp(secondsPerBatch * steps / seconds, 1.0, mostStepsPerBatch));
    return unfinished();
}

void Simulation::advanceTo(double time) {
    while (advanceToward(time)) {
    }
}

void Simulation::advanceSteps(std::int64_t steps) {
    const std::int64_t limit = last_.steps + steps;
    while (advanceToward(std::numeric_limits<double>::max(), limit)) {
    }
}

double Simulation::blendAt(double time) const {
    const double length = last_.end - last_.start;
    if (time > last_.end || time < last_.start - 1e-3 * length) {
        throw std::out_of_range(
            fmt::format("{} s is not within the last step, {} to {} s", time, last_.start, last_.end));
    }
    return length > 0 ? (time - last_.start) / length : 1;
}

std::vector<double> Simulation::gauges(double time) {
    return gauges_.read(*solver_, blendAt(time));
}

Statistics Simulation::statistics(double time) {
    return solver_->statistics(blendAt(time));
}

SolverView Simulation::view(double time) {
    SolverView view = solver_->view(blendAt(time));
    auto* points = std::get_if<PointView>(&view);
    if (points != nullptr && tankMotion_) {
        points->tankPose = matrixOf(tankMotion_->at(time), {});
    }
    if (std::ranges::any_of(scene_.solids, &Solid::moves)) {
        auto& poses = points != nullptr ? points->solidPoses : std::get<FieldView>(view).solidPoses;
        for (const SolidState& solid : solver_->solids(blendAt(time), false)) {
            poses.push_back(matrixOf(solid.pose, scene_.domain.bounds.center()));
        }
    }
    return view;
}

void Simulation::visitState(const std::function<void(const char* name, std::vector<std::byte>& bytes)>& visit) {
    readState(*solver_, device_,
              [&](const NamedBuffer& entry, std::vector<std::byte>& bytes) { visit(entry.name, bytes); });
}

std::uint64_t Simulation::stateHash() {
    std::uint64_t hash = 0;
    readState(*solver_, device_, [&](const NamedBuffer& entry, const std::vector<std::byte>& bytes) {
        std::vector<std::uint64_t> parts;
        const Layers layers = entry.layers != nullptr ? *entry.layers : Layers();
        const std::size_t each = bytes.size() / layers.held().count;
        for (int layer = layers.below(); layer < layers.below() + layers.owned().count; ++layer) {
            parts.push_back(XXH3_64bits(bytes.data() + layer * each, each));
        }
        if (entry.layers != nullptr || entry.isOwn) {
            parts = ranks_.join(parts);
        }
        hash = XXH3_64bits_withSeed(parts.data(), std::span(parts).size_bytes(), hash);
    });
    return hash;
}

Snapshot Simulation::save() {
    Snapshot snapshot;
    visitState([&](const char* name, std::vector<std::byte>& bytes) { snapshot[name] = std::exchange(bytes, {}); });
    return snapshot;
}

void Simulation::restore(const Snapshot& snapshot) {
    solver_->resizeFor(snapshot);
    const std::vector<NamedBuffer> state = solver_->state();
    for (const NamedBuffer& entry : state) {
        requireFit(entry.name, snapshot.contains(entry.name) ? snapshot.at(entry.name).size() : SIZE_MAX,
                   entry.buffer->bytes());
    }
    for (const NamedBuffer& entry : state) {
        device_.write(*entry.buffer, snapshot.at(entry.name).data());
    }
    solver_->resume();
    last_ = solver_->lastStep();
}

void Simulation::restore(const StoredState& stored) {
    if (stored.pieceCount() == ranks_.count()) {
        restore(stored.whole(ranks_.index()));
    } else {
        solver_->adopt(stored, device_);
        last_ = solver_->lastStep();
    }
}

} // namespace spindrift
