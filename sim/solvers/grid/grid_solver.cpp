#include "sim/solvers/grid/grid_solver.hpp"

#include "kernels/grid/kernels.hpp"
#include "sim/solvers/capacity.hpp"
#include "sim/solvers/finger.hpp"
#include "sim/solvers/grid/outputs.hpp"
#include "sim/solvers/host_clock.hpp"
#include "sim/solvers/runaway.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <numeric>

namespace spindrift {
namespace {

namespace grid = kernels::grid;

constexpr double mostSpeedUp = 1e4; ///< over what the scene leads one to expect; beyond it the run has blown up

/// The host chooses each step, since it waits for the pressure anyway.
struct GridClock {
    double from = 0; ///< of the last step
    double end = 0;
    double nextStep = 0;
    int steps = 0;
    int iterations = 0;
};

template <class real>
double bytesPerCell(const Scene& scene, const Device& device) {
    const NodeBox box(scene.domain);
    return PressureSolver<real>::bytesPerCell(device, box, scene.solids.empty()) +
           box.nodesPerCell() *
               ((scene.hasScalars() ? 5 : 3) * 4.0 * sizeof(real) + (scene.solids.empty() ? 0 : 5.0 * sizeof(int)));
}

template <class real>
class GridSolver final : public Solver {
public:
    GridSolver(const Scene& scene, Device& device)
        : scene_(scene), device_(device), context_(scene, device), box_(context_.box), outputs_(context_),
          clock_(device) {
        const double bytes = bytesPerCell<real>(scene, device);
        plan_ = {0, box_.count(),
                 static_cast<std::size_t>(bytes * static_cast<double>(box_.count())) +
                     context_.surroundings.deviceBytes(),
                 context_.scales.longestStep,
                 fmt::format("{} x {} x {} cells, expected speed {:.3g} m/s, Reynolds number of a cell {:.3g}",
                             box_.cells.x, box_.cells.y, box_.cells.z, context_.scales.speed,
                             context_.scales.speed * box_.pitch.x / std::max(scene.fluid.viscosity, 1e-30))};
        requireFewSteps(scene, plan_.longestStep);
    }

    [[nodiscard]] const SolverPlan& plan() const override { return plan_; }

    void start() override {
        allocate();
        cut();
        // A stage of no length gives the walls their velocities.
        accelerate(0, context_.velocities, context_.lastVelocities, 1);
        std::swap(context_.velocities, context_.lastVelocities);
        const int iterations = project(context_.velocities, plan_.longestStep, {});
        device_.write(context_.pressure->solution(),
                      std::vector<vec4>(static_cast<std::size_t>(box_.quadCount())).data());
        chooseStep();
        // A step that is thrown away finds the first pressure.
        accelerate(clock_.nextStep, context_.velocities, context_.spare, 1);
        project(context_.spare, clock_.nextStep, {1e-4});
        device_.copy(context_.velocities, context_.lastVelocities);
        clock_.iterations = iterations;
    }

    void advance(int steps) override {
        clock_.endLoan();
        for (int left = steps; left > 0; --left) {
            step(std::min(clock_.nextStep, stirredStep()));
        }
    }

    // It is slowed where it would shorten the steps beyond measure.
    void stir(const std::optional<Stirring>& stirring) override {
        constexpr double mostShortening = 100;
        stirring_ = stirring;
        if (stirring_) {
            stirring_->velocity *= std::min(1.0, mostShortening * stirredStep() / plan_.longestStep);
        }
    }

    StepSpan lastStep() override {
        if (clock_.reclaim()) {
            cut();
        }
        return {clock_.steps, clock_.from, clock_.end};
    }

    std::vector<NamedBuffer> state() override {
        std::vector<NamedBuffer> named{clock_.lend(),
                                       {"velocities", &context_.velocities},
                                       {"last_velocities", &context_.lastVelocities},
                                       {"pressures", &context_.pressure->solution()}};
        if (scene_.hasScalars()) {
            named.insert(named.end(), {{"scalars", &context_.scalars}, {"last_scalars", &context_.lastScalars}});
        }
        if (context_.solidsMove()) {
            named.insert(named.end(), {{"bodies", &context_.surroundings.states},
                                       {"last_bodies", &context_.surroundings.lastStates}});
        }
        return named;
    }

    void placeProbes(const std::vector<Probe>& probes) override { outputs_.placeProbes(probes); }
    std::vector<Sample> sampleProbes(double blend) override { return outputs_.sampleProbes(blend); }
    double volumeWithin(double blend, int region) override { return outputs_.volumeWithin(blend, region); }
    std::vector<SolidState> solids(double blend, bool weighed) override { return outputs_.solids(blend, weighed); }
    SolverView view(double blend) override { return outputs_.view(blend); }
    std::vector<ParticleState> particles() override { return {}; }
    std::vector<CellState> cells() override { return outputs_.cells(); }

    Statistics statistics(double blend) override {
        Statistics result = outputs_.statistics(blend);
        result.pressureIterations = clock_.iterations;
        return result;
    }

private:
    using vec4 = glm::vec<4, real>;
    using Field = Buffer<vec4>;

    void allocate() {
        const int nodes = box_.nodeCount();
        context_.start(!context_.hasSolids());
        context_.velocities = device_.upload(firstVelocities<real>(scene_, box_));
        context_.lastVelocities = device_.allocate<vec4>(nodes);
        context_.spare = device_.allocate<vec4>(nodes);
        const std::vector<vec4> scalars = scene_.hasScalars() ? firstScalars<real>(scene_, box_) : std::vector<vec4>();
        context_.scalars = device_.upload(scalars);
        context_.lastScalars = device_.upload(scalars);
        context_.links = device_.allocate<glm::ivec4>(context_.cuts.size());
        faceValues_ = device_.upload(std::vector<vec4>(std::from_range, context_.faces.values()));
        clock_.start();
    }

    void step(double dt) {
        const double lastDt = clock_.end - clock_.from;
        lead_ = lastDt > 0 ? 0.5 * dt / lastDt : 0;
        clock_.from = std::exchange(clock_.end, clock_.end + dt);
        ++clock_.steps;
        moveWalls();

        // The Runge-Kutta scheme of Wicker and Skamarock (2002). Its first stages take the last step's pressure.
        Field& next = context_.lastVelocities;
        accelerate(dt / 3, context_.velocities, next, 0);
        accelerate(dt / 2, next, context_.spare, 0);
        accelerate(dt, context_.spare, next, 1);
        confineVorticity(next, dt);
        emit(next, true);
        if (stirring_) {
            drag(next, *stirring_);
        }
        clock_.iterations = project(next, dt, {scene_.grid.tolerance, 0, 2});
        std::swap(context_.velocities, next);

        carryScalars(dt);
        chooseStep();
    }

    void moveWalls() {
        if (context_.faces.changes()) {
            context_.faces.sample(std::min(clock_.end, scene_.end));
            device_.write(faceValues_, std::vector<vec4>(std::from_range, context_.faces.values()).data());
        }
        if (context_.solidsMove()) {
            context_.surroundings.moveTo(clock_.end);
            cut();
        }
    }

    void cut() {
        if (!context_.hasSolids()) {
            return;
        }
        context_.cut();
        auto link = kernel<grid::Link>();
        link.links = context_.links;
        device_.launch(link, box_.nodeCount());
        context_.pose(kernel<grid::Conduct>());
    }

    void accelerate(double dt, const Field& stage, Field& result, double withheld) {
        const Fluid& fluid = scene_.fluid;
        auto accelerate = kernel<grid::Accelerate>();
        accelerate.dt = real(dt);
        accelerate.viscosity = real(fluid.viscosity);
        accelerate.upwinding = real(scene_.grid.upwinding);
        accelerate.withheld = real(withheld);
        accelerate.drive = scene_.drivingGravity();
        accelerate.gravity = fluid.gravity;
        accelerate.heaviness =
            glm::dvec2(scene_.grid.smokeWeight, -fluid.thermalExpansion) * (scene_.hasScalars() ? 1.0 : 0.0);
        accelerate.lead = real(lead_);
        const std::array<int, 6>& starts = context_.faces.starts();
        accelerate.lowStarts = {starts[0], starts[2], starts[4]};
        accelerate.highStarts = {starts[1], starts[3], starts[5]};
        accelerate.faceValues = faceValues_;
        accelerate.starts = context_.velocities;
        accelerate.stages = stage;
        accelerate.links = context_.links;
        accelerate.scalars = context_.scalars;
        accelerate.lastScalars = context_.lastScalars;
        accelerate.results = result;
        device_.launch(accelerate, box_.nodeCount());
    }

    void confineVorticity(Field& velocities, double dt) {
        if (scene_.grid.vorticityConfinement == 0) {
            return;
        }
        auto swirl = context_.template kernelAt<grid::Swirl<real>>(1);
        swirl.vorticities = context_.spare;
        device_.launch(swirl, box_.nodeCount());
        auto confine = kernel<grid::Confine>();
        confine.strength = real(scene_.grid.vorticityConfinement * box_.pitch.x * dt);
        confine.vorticities = context_.spare;
        confine.velocities = velocities;
        device_.launch(confine, box_.nodeCount());
    }

    /// The flow around a finger is about twice as fast as it.
    [[nodiscard]] double stirredStep() const {
        return stirring_ ? scene_.grid.cfl / (2 * dot(abs(stirring_->velocity), 1.0 / box_.pitch)) : HUGE_VAL;
    }

    void drag(Field& velocities, const Stirring& stirring) {
        auto stir = kernel<grid::Stir>();
        bindFinger(stir, stirring, scene_.domain);
        stir.velocities = velocities;
        device_.launch(stir, box_.nodeCount());
    }

    /// Over the layers of nodes that the shape reaches.
    void impose(Field& field, bool isVelocity, int region, const Shape& shape, glm::dvec4 value) {
        const Bounds bounds = boundsOf(shape);
        const glm::ivec2 layers =
            clamp((glm::dvec2(bounds.low.z, bounds.high.z) - box_.corner.z) / box_.pitch.z + glm::dvec2(-1, 2), 0.0,
                  static_cast<double>(box_.nodes.z));
        auto impose = kernel<grid::Impose>();
        impose.region = region;
        impose.isVelocity = isVelocity ? 1 : 0;
        impose.value = value;
        impose.field = field;
        device_.launch(impose, Range{box_.indexOf({0, 0, layers.x}), box_.indexOf({0, 0, layers.y - layers.x})});
    }

    void emit(Field& field, bool isVelocity) {
        const auto regions = static_cast<int>(context_.surroundings.walls().shapes.size() / 2);
        for (int region = regions - static_cast<int>(scene_.emitters.size());
             const Emitter& emitter : scene_.emitters) {
            if (const double middle = std::midpoint(clock_.from, clock_.end);
                middle >= emitter.start && middle < emitter.stop) {
                impose(field, isVelocity, region, emitter.shape,
                       isVelocity ? glm::dvec4(emitter.velocity, 0)
                                  : glm::dvec4(emitter.dose.smoke, emitter.dose.temperature, 0, 0));
            }
            ++region;
        }
    }

    /// Returns the iterations.
    int project(Field& velocities, double dt, const Tolerance& tolerance) {
        auto diverge = kernel<grid::Diverge>();
        diverge.inflowScale = box_.weights() * box_.pitch / dt;
        diverge.velocities = velocities;
        diverge.sources = context_.pressure->source();
        device_.launch(diverge, box_.quadCount());

        const Convergence result = context_.solve(dt, tolerance);
        if (!result.reached) {
            blowUp(describeFailure(result, tolerance.reduction));
        }
        auto project = kernel<grid::Project>();
        project.dt = real(dt);
        project.velocities = velocities;
        device_.launch(project, box_.nodeCount());
        return result.iterations;
    }

    // Three half steps make a second-order step that keeps their bounds (Spiteri and Ruuth 2002).
    void carryScalars(double dt) {
        if (!scene_.hasScalars()) {
            return;
        }
        auto carry = context_.template kernelAt<grid::Carry<real>>(0.5);
        carry.dt = real(dt / 2);
        carry.diffusivity = real(context_.scales.temperature > 0 ? scene_.fluid.thermalDiffusivity : 0);
        for (int face = 0; face < 6; ++face) {
            const std::optional<double>& temperature = scene_.domain.faceValues.at(face).temperature;
            (face % 2 == 0 ? carry.lowHeld : carry.highHeld)[face / 2] = temperature ? 1 : 0;
            (face % 2 == 0 ? carry.lowTemperatures : carry.highTemperatures)[face / 2] = real(temperature.value_or(0));
        }
        carry.starts = context_.scalars;
        const auto stage = [&](const Field& from, Field& to, double kept) {
            carry.stages = from;
            carry.results = to;
            carry.kept = real(kept);
            device_.launch(carry, box_.nodeCount());
        };
        Field& next = context_.lastScalars;
        stage(context_.scalars, next, 0);
        stage(next, context_.spare, 0);
        stage(context_.spare, next, 1.0 / 3);
        emit(next, false);
        for (int region = context_.surroundings.walls().wallCount; const Shape& drain : scene_.drains) {
            impose(next, false, region++, drain, {});
        }
        std::swap(context_.scalars, next);
    }

    double measurePace() {
        auto pace = kernel<grid::Pace>();
        pace.velocities = context_.velocities;
        pace.terms = context_.pressure->terms();
        device_.launch(pace, box_.quadCount());
        return context_.pressure->reduceTerms(Reduction::Max);
    }

    void chooseStep() {
        const double pace = measurePace();
        clock_.nextStep = std::min(scene_.grid.cfl / (pace + context_.scales.diffusionRate), plan_.longestStep);
        if (clock_.nextStep * mostSpeedUp < plan_.longestStep) {
            blowUp("its speed has run away. " + likelyCauseOfRunaway(scene_) + "Lower grid.cfl");
        }
    }

    [[noreturn]] void blowUp(const std::string& reason) {
        context_.blowUp(clock_.steps, clock_.end, outputs_.wildestPlace(), reason);
    }

    template <template <class> class Kernel>
    Kernel<real> kernel() {
        return context_.template kernel<Kernel<real>>();
    }

    const Scene& scene_;
    Device& device_;
    GridContext<real> context_;
    const NodeBox& box_;
    GridOutputs<real> outputs_;
    SolverPlan plan_;
    HostClock<GridClock> clock_;
    double lead_ = 0;
    std::optional<Stirring> stirring_;
    Field faceValues_;
};

template <class real>
std::unique_ptr<Solver> make(const Scene& scene, Device& device) {
    requireRoomForCells(scene, device, bytesPerCell<real>(scene, device), 4 * sizeof(real));
    return std::make_unique<GridSolver<real>>(scene, device);
}

} // namespace

std::unique_ptr<Solver> makeGridSolver(const Scene& scene, Device& device) {
    return device.info().precision == Precision::Double ? make<double>(scene, device) : make<float>(scene, device);
}

} // namespace spindrift
