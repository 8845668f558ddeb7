#pragma once

#include "sim/measure/gauges.hpp"
#include "sim/solvers/solver.hpp"

#include <limits>

namespace spindrift {

/// A scene running on a device, which must outlive it. What is asked of it, and when, never changes the physics.
class Simulation {
public:
    static constexpr std::int64_t noStepLimit = std::numeric_limits<std::int64_t>::max();

    /// Throws InputError. Several ranks must all make the same calls; see Solver.
    Simulation(Scene scene, Device& device, Ranks ranks = {});
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Ranks& ranks() const { return ranks_; }
    [[nodiscard]] const SolverPlan& plan() const { return solver_->plan(); }
    [[nodiscard]] std::int64_t steps() const { return last_.steps; }
    /// The end of the last step, in seconds.
    [[nodiscard]] double time() const { return last_.end; }
    [[nodiscard]] double stepStart() const { return last_.start; }

    /// Takes one batch of steps, short enough to keep a program responsive, but none after the step that reaches
    /// `time` or the step limit. Returns whether more are needed. All three throw BlowUp.
    bool advanceToward(double time, std::int64_t stepLimit = noStepLimit);
    void advanceTo(double time);
    void advanceSteps(std::int64_t steps);

    /// See Solver::stir. It is no part of a snapshot.
    void stir(const std::optional<Stirring>& stirring) { solver_->stir(stirring); }

    /// These interpolate to a time within the last step, as the target of advanceTo is.
    std::vector<double> gauges(double time); ///< in the order of gaugeColumns()
    Statistics statistics(double time);
    SolverView view(double time);

    std::vector<ParticleState> particles() { return solver_->particles(); }
    std::vector<CellState> cells() { return solver_->cells(); }
    /// A buffer at a time, so that the host need not hold all of it. The visitor may take the bytes.
    void visitState(const std::function<void(const char* name, std::vector<std::byte>& bytes)>& visit);
    /// That of a grid does not depend on the number of ranks.
    std::uint64_t stateHash();
    Snapshot save();
    /// The snapshot must come from the same scene, in the same precision.
    void restore(const Snapshot& snapshot);
    /// The same, from any number of ranks.
    void restore(const StoredState& stored);

private:
    [[nodiscard]] double blendAt(double time) const;

    Scene scene_;
    Device& device_;
    Ranks ranks_;
    Gauges gauges_;
    std::optional<Motion> tankMotion_;
    std::unique_ptr<Solver> solver_;
    StepSpan last_;
    int batchLimit_ = 1;
};

} // namespace spindrift
