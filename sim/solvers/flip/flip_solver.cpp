#include "sim/solvers/flip/flip_solver.hpp"

#include "sim/solvers/beaches.hpp"
#include "sim/solvers/capacity.hpp"
#include "sim/solvers/column_grid.hpp"
#include "sim/solvers/flip/coupling.hpp"
#include "sim/solvers/flip/flows.hpp"
#include "sim/solvers/flip/outputs.hpp"
#include "sim/solvers/slots.hpp"

#include <bit>

namespace spindrift {
namespace {

namespace flip = kernels::flip;

constexpr double hostBytesPerSeed = 130; ///< a parcel and its seed
/// What a step undoes of a cell's excess of liquid. Much more makes the pressure noisy.
constexpr double reliefShare = 0.5;
/// In longest steps. Where relief drives a jet, shorter steps would otherwise drive it ever faster.
constexpr double quickestRelief = 0.25;

template <class real>
double bytesPerCell(const Scene& scene, const Device& device) {
    const NodeBox box(scene.domain);
    return box.nodesPerCell() * (2 * 4.0 * sizeof(real) + (scene.solids.empty() ? 1.0 : 2.0) * sizeof(int)) +
           PressureSolver<real>::bytesPerCell(device, box, false);
}

template <class real>
class FlipSolver final : public Solver {
public:
    FlipSolver(const Scene& scene, Device& device, FlipSetup setup)
        : scene_(scene), device_(device), seeds_(std::move(setup.seeds)), context_(scene, device, setup.scales),
          box_(context_.box), buffers_(context_.buffers), clock_(context_.clock),
          flows_(context_, static_cast<int>(seeds_.size())), coupling_(context_), outputs_(context_) {
        const double bytes = bytesPerCell<real>(scene, device) * static_cast<double>(box_.count()) +
                             FlipFlows<real>::bytesPerSlot(device) * flows_.firstSlots();
        plan_ = {std::ssize(seeds_), box_.count(),
                 static_cast<std::size_t>(bytes) + context_.surroundings.deviceBytes() + coupling_.deviceBytes(),
                 setup.scales.longestStep,
                 fmt::format("{} x {} x {} cells, expected speed {:.3g} m/s", box_.cells.x, box_.cells.y, box_.cells.z,
                             setup.scales.flowSpeed)};
        requireFewSteps(scene, plan_.longestStep);
    }

    [[nodiscard]] const SolverPlan& plan() const override { return plan_; }

    // A step of no length leaves both ends of the "last step" at time 0, sorted.
    void start() override {
        allocate();
        writeSeeds(device_, std::exchange(seeds_, {}), buffers_.places, buffers_.motions, buffers_.ids);
        context_.cut();
        move();
        sort();
        kick({});
    }

    void advance(int steps) override {
        clock_.endLoan();
        for (int left = steps; left > 0; --left) {
            step();
        }
    }

    StepSpan lastStep() override {
        if (clock_.reclaim()) {
            context_.surroundings.cover(context_.secondsOf(clock_.ticks), 1);
            context_.showClock(clock_.ticks, 0);
            context_.cut();
        }
        return {clock_.steps, context_.secondsOf(clock_.ticks - clock_.lastTicks), context_.secondsOf(clock_.ticks)};
    }

    std::vector<NamedBuffer> state() override {
        std::vector<NamedBuffer> named{
            clock_.lend(), {"gathered", &context_.gathered}, {"pressures", &context_.pressure->solution()}};
        buffers_.forEach([&](const char* name, RawBuffer& buffer, bool isState) {
            if (isState) {
                named.push_back({name, &buffer});
            }
        });
        coupling_.addState(named);
        outputs_.addState(named);
        return named;
    }

    void resizeFor(const Snapshot& snapshot) override {
        if (const std::optional<int> slots = slotsOf<real>(snapshot, "gathered");
            slots && !scene_.emitters.empty() && *slots != buffers_.ids.size()) {
            flows_.resize(*slots);
        }
    }

    void placeProbes(const std::vector<Probe>& probes) override { outputs_.placeProbes(probes); }
    std::vector<Sample> sampleProbes(double blend) override { return outputs_.sampleProbes(blend); }
    double volumeWithin(double blend, int region) override { return outputs_.volumeWithin(blend, region); }
    std::vector<SolidState> solids(double blend, bool weighed) override { return coupling_.solids(blend, weighed); }
    SolverView view(double blend) override { return outputs_.view(blend); }
    std::vector<ParticleState> particles() override { return outputs_.particles(); }

    void stir(const std::optional<Stirring>& stirring) override {
        outputs_.lastStepEnds().stir(stirring, scene_.domain, context_.scales.flowSpeed / 2);
    }

    Statistics statistics(double blend) override {
        Statistics result = outputs_.statistics(blend);
        flows_.account(result);
        return result;
    }

private:
    using vec4 = glm::vec<4, real>;

    void step() {
        clock_.ticks += clock_.nextTicks;
        clock_.lastTicks = clock_.nextTicks;
        ++clock_.steps;
        if (context_.solidsMove()) {
            coupling_.arrive();
            context_.cut();
        }
        flows_.emit();
        move();
        sort();
        kick({scene_.flip.tolerance, 0, 2});
        outputs_.readProbes();
    }

    void allocate() {
        context_.start(false);
        context_.gathered = device_.allocate<vec4>(box_.nodeCount());
        context_.velocities = device_.allocate<vec4>(box_.nodeCount());
        context_.cellStarts = device_.allocate<int>(static_cast<int>(box_.count()) + 2);
        context_.count = device_.allocate<int>(1);
        context_.total = device_.allocate<real>(1);
        context_.shownClock = device_.allocate<glm::ivec4>(1);
        clock_.start();
        flows_.start();
        coupling_.start();
    }

    void move() {
        const Bounds kept = keptRegion(scene_);
        auto move = context_.template kernel<flip::Move<real>>();
        move.period = scene_.domain.period();
        move.drainCount = static_cast<int>(scene_.drains.size());
        move.thinness = real(scene_.domain.spacing);
        move.dt = real(context_.secondsOf(clock_.lastTicks));
        move.keepLow = kept.low;
        move.keepHigh = kept.high;
        move.lastBodyStates = context_.surroundings.lastStates;
        move.places = buffers_.places;
        move.motions = buffers_.motions;
        move.nextPlaces = buffers_.lastPlaces;
        move.keys = buffers_.keys;
        move.speeds = buffers_.terms;
        device_.launch(move, buffers_.places.size());
        std::swap(buffers_.places, buffers_.lastPlaces);
    }

    // The last motions are spent, so their buffer is free; after this, that of the motions is.
    void sort() {
        device_.sort(buffers_.keys, std::bit_width(static_cast<unsigned>(box_.count() + 1)), buffers_.sortedKeys,
                     buffers_.order);
        kernels::IndexKeys<real> index;
        index.sortedKeys = buffers_.sortedKeys;
        index.slotCount = buffers_.keys.size();
        index.keyIndex = context_.cellStarts;
        device_.launch(index, context_.cellStarts.size());

        const auto permute = [&](auto kernel, auto& values, auto& spare) {
            kernel.order = buffers_.order;
            kernel.values = values;
            kernel.sortedValues = spare;
            device_.launch(kernel, values.size());
            std::swap(values, spare);
        };
        for (Buffer<vec4>* values : {&buffers_.places, &buffers_.lastPlaces, &buffers_.motions}) {
            permute(flip::Permute<real>(), *values, buffers_.lastMotions);
        }
        std::swap(buffers_.motions, buffers_.lastMotions);
        permute(flip::PermuteIds<real>(), buffers_.ids, buffers_.keys);
    }

    void kick(const Tolerance& tolerance) {
        chooseStep();
        flows_.openValves();
        requireRoom();
        gather();
        context_.pose(flows_.withNozzles(kernel<flip::Conduct>()));
        accelerate();
        coupling_.settle([&] { solve(tolerance); });
        project();
        follow();
        flows_.steer();
        absorbWaves();
    }

    void chooseStep() {
        device_.reduce(Reduction::Max, buffers_.terms, context_.total);
        const double speed = std::max(static_cast<double>(device_.download(context_.total)[0]), coupling_.topSpeed());
        const double seconds = std::min(scene_.flip.cfl * std::sqrt(box_.scale()) / speed, plan_.longestStep);
        const int parts = coupling_.parts();
        clock_.nextTicks = parts * static_cast<std::int64_t>(seconds / context_.secondsOf(parts) + 1e-6);
        if (clock_.nextTicks == 0) {
            blowUp("its speed has run away. Lower flip.cfl");
        }
        context_.surroundings.cover(context_.secondsOf(clock_.ticks), 1);
        context_.showClock(clock_.ticks, 0);
    }

    void requireRoom() {
        constexpr double mostExcess = 1.1;
        const double volume = static_cast<double>(clock_.particles) *
                              std::pow(scene_.domain.spacing / particlesAcrossCell, scene_.domain.dimensions());
        if (box_.isClosed() && clock_.emitted > 0 && volume > mostExcess * scene_.domain.volume()) {
            blowUp(R"(its emitters have overfilled a closed tank. Make a face "open", or add a [[drain]])");
        }
    }

    void gather() {
        auto gather = kernel<flip::Gather>();
        gather.bodyStates = context_.surroundings.states;
        gather.period = scene_.domain.period();
        gather.cellStarts = context_.cellStarts;
        gather.places = buffers_.places;
        gather.motions = buffers_.lastMotions;
        gather.order = buffers_.order;
        gather.firstGradients = buffers_.firstGradients;
        gather.secondGradients = buffers_.secondGradients;
        device_.launch(gather, box_.nodeCount());
    }

    // Solids rub with their velocities of the last step.
    void accelerate() {
        auto accelerate = flows_.withNozzles(kernel<flip::Accelerate>());
        accelerate.bodyStates = context_.surroundings.states;
        accelerate.kick = real(context_.kick());
        accelerate.viscosity = real(scene_.fluid.viscosity);
        accelerate.velocities = context_.velocities;
        device_.launch(accelerate, box_.nodeCount());
    }

    // A fill need not match the cells, and what its first step is told of that would be felt as a blow.
    void solve(const Tolerance& tolerance) {
        auto diverge = flows_.withNozzles(kernel<flip::Diverge>());
        diverge.scale = real(box_.scale() / context_.kick());
        diverge.reliefRate = real(clock_.steps > 0 ? reliefShare / std::max(context_.secondsOf(clock_.nextTicks),
                                                                            quickestRelief * plan_.longestStep)
                                                   : 0);
        diverge.velocities = context_.velocities;
        diverge.sources = context_.pressure->source();
        diverge.terms = context_.pressure->terms();
        device_.launch(diverge, box_.quadCount());
        diverge.trapped = real(trappedSource());
        if (diverge.trapped != 0) {
            device_.launch(diverge, box_.quadCount());
        }
        const Convergence result = context_.solve(context_.kick(), tolerance);
        if (!result.reached) {
            blowUp(describeFailure(result, tolerance.reduction));
        }
        clock_.iterations = result.iterations;
    }

    /// A full tank has no surface for its mean source to leave by, and one that is nearly full would make a jet of it.
    double trappedSource() {
        constexpr double fullShare = 0.95;
        constexpr double ampleSurface = 2; // in anchors, for each cell of the liquid's section
        const glm::dvec2 census = box_.isClosed() ? context_.pressure->census() : glm::dvec2(0);
        if (census.x * box_.volume() <= fullShare * context_.scales.room) {
            return 0;
        }
        const double trapped = 1 - census.y / (ampleSurface * std::pow(census.x, 1 - 1.0 / scene_.domain.dimensions()));
        return trapped > 0 ? trapped * context_.pressure->reduceTerms(Reduction::Sum) / census.x : 0;
    }

    void project() {
        auto project = kernel<flip::Project>();
        project.kick = real(context_.kick());
        project.velocities = context_.velocities;
        device_.launch(project, box_.nodeCount());
    }

    void follow() {
        auto follow = kernel<flip::Follow>();
        follow.kick = real(context_.kick());
        follow.memory = real(scene_.flip.memory);
        follow.velocities = context_.velocities;
        follow.places = buffers_.places;
        follow.motions = buffers_.lastMotions;
        follow.nextMotions = buffers_.motions;
        follow.firstGradients = buffers_.firstGradients;
        follow.secondGradients = buffers_.secondGradients;
        device_.launch(follow, buffers_.places.size());
    }

    // The kernels are told of a next step of one tick.
    void absorbWaves() {
        slowOnBeaches<real>(scene_, device_, context_.kick(), context_.shownClock, buffers_.places, buffers_.motions,
                            {0, buffers_.motions.size()});
    }

    [[noreturn]] void blowUp(const std::string& reason) {
        const std::vector<vec4> motions = device_.download(buffers_.lastMotions);
        const auto fastest = std::ranges::max_element(
            motions, {}, [](glm::dvec4 motion) { return std::isnan(length(motion)) ? HUGE_VAL : length(motion); });
        const glm::dvec3 place(device_.download(buffers_.places)[fastest - motions.begin()]);
        context_.blowUp(clock_.steps, context_.secondsOf(clock_.ticks), place + scene_.domain.bounds.center(), reason);
    }

    template <template <class> class Kernel>
    Kernel<real> kernel() {
        return context_.template kernelNow<Kernel>();
    }

    const Scene& scene_;
    Device& device_;
    std::vector<Seed> seeds_; ///< until start()
    FlipContext<real> context_;
    const NodeBox& box_;
    FlipBuffers<real>& buffers_;
    HostClock<FlipClock>& clock_;
    FlipFlows<real> flows_;
    FlipCoupling<real> coupling_;
    FlipOutputs<real> outputs_;
    SolverPlan plan_;
};

template <class real>
std::unique_ptr<Solver> make(const Scene& scene, Device& device) {
    const double perCell = std::pow(particlesAcrossCell, scene.domain.dimensions());
    requireRoomForCellsAndFills(scene, device, bytesPerCell<real>(scene, device),
                                perCell * FlipFlows<real>::bytesPerSlot(device), perCell * hostBytesPerSeed);
    return std::make_unique<FlipSolver<real>>(scene, device, setUpFlip(scene));
}

} // namespace

std::unique_ptr<Solver> makeFlipSolver(const Scene& scene, Device& device) {
    return device.info().precision == Precision::Double ? make<double>(scene, device) : make<float>(scene, device);
}

} // namespace spindrift
