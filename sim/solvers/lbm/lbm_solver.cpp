#include "sim/solvers/lbm/lbm_solver.hpp"

#include "sim/parallel/halo.hpp"
#include "sim/solvers/capacity.hpp"
#include "sim/solvers/finger.hpp"
#include "sim/solvers/lbm/faces.hpp"
#include "sim/solvers/lbm/first_flow.hpp"
#include "sim/solvers/lbm/outputs.hpp"
#include "sim/solvers/lbm/tally.hpp"
#include "sim/solvers/lbm/tracers.hpp"
#include "sim/solvers/runaway.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <ranges>

namespace spindrift {
namespace {

namespace lbm = kernels::lbm;

constexpr int stepsPerWatch = 96;
constexpr int stepsPerTrace = 8;
constexpr double mostLatticeSpeed = 0.2; ///< The collision is stable up to here.
constexpr double easedLatticeSpeed = 0.15;
constexpr double mostShortening = 1e3; ///< of the step; beyond it the run has blown up

template <class real>
double bytesPerCell(const Scene& scene, bool isNarrow) {
    return 2.0 * (isNarrow ? 5 * sizeof(int) : 9 * sizeof(real)) + (scene.solids.empty() ? 0 : Band::bytesPerCell) +
           (scene.lbm.averageFrom ? 4.0 * sizeof(real) : 0);
}

template <class real>
void requireRoom(const Scene& scene, const Device& device, bool isNarrow, const Ranks& ranks) {
    const double cells = scene.domain.volume() / std::pow(scene.domain.spacing, scene.domain.dimensions());
    const double tracers = Tracers<real>::bytesEach * scene.lbm.tracers * ranks.count() / cells;
    requireRoomForCells(scene, device, bytesPerCell<real>(scene, isNarrow) + LbmTally<real>::bytesPerCell + tracers, 0,
                        ranks);
}

template <class real>
class LbmSolver final : public Solver {
public:
    LbmSolver(const Scene& scene, Device& device, const Ranks& ranks)
        : scene_(scene), device_(device), context_(scene, device, ranks), lattice_(context_.lattice),
          clock_(context_.clock), faces_(context_), tally_(context_), tracers_(context_), outputs_(context_) {
        requireRoom<real>(scene, device, lattice_.isNarrow, ranks);
        const double bytes = bytesPerCell<real>(scene, lattice_.isNarrow) * lattice_.cellCount() +
                             Tracers<real>::bytesEach * scene.lbm.tracers;
        firstFlow_ = std::make_unique<FirstFlow>(lattice_, device);
        const std::size_t running =
            static_cast<std::size_t>(bytes) + tally_.deviceBytes() + context_.surroundings.deviceBytes();
        // Outputs take their memory after the first flow has given back its own.
        const double starting =
            static_cast<double>(firstFlow_->deviceBytes()) - outputBytes(scene, device, lattice_.cellCount());
        plan_ = {0,
                 lattice_.box.count(),
                 std::max(running, static_cast<std::size_t>(std::max(starting, 0.0))),
                 lattice_.longestStep,
                 lattice_.describe(),
                 lattice_.layers};
        requireFewSteps(scene, plan_.longestStep);
    }

    [[nodiscard]] const SolverPlan& plan() const override { return plan_; }

    void start() override {
        const int count = lattice_.cellCount();
        const std::unique_ptr<FirstFlow> flow = std::move(firstFlow_);
        flow->solve();
        context_.clock.start();
        clock_.dt = lattice_.longestStep;
        // Unlike cards may have rounded differently.
        const double topSpeed = context_.ranks.max(flow->topSpeed);
        const double topPressure = context_.ranks.max(flow->topPressure);
        clock_.dt *= shorteningFor(topSpeed * context_.perSpeed());
        const double perSpeed = context_.perSpeed();
        clock_.unit = unitFor(std::hypot(topSpeed, 3 * topPressure * perSpeed) * perSpeed);
        clock_.lastScale = context_.scaleOf(Moment::After);

        context_.surroundings.start();
        context_.band.start(device_, scene_.solids.empty() ? 0 : count);
        findBand(false);
        context_.after.allocate(device_, count, lattice_.isNarrow);
        flow->write(context_);
        if (!context_.ranks.isAlone()) {
            halo_ = std::make_unique<Halo>(device_, context_.ranks, lattice_.layers.wraps);
            halo_->follow();
            tradeRims();
        }
        context_.before.allocate(device_, count, lattice_.isNarrow);
        for (const auto [source, target] : std::views::zip(context_.after.all(), context_.before.all())) {
            device_.copy(*source, *target);
        }
        context_.means = device_.allocate<glm::vec<4, real>>(scene_.lbm.averageFrom ? count : 0);
        faces_.start();
        tally_.start();
        tracers_.start();
        clock_.meanDensity = totals().meanDensity;
    }

    void advance(int steps) override {
        context_.clock.endLoan();
        for (int left = steps; left > 0; --left) {
            step();
        }
    }

    StepSpan lastStep() override {
        if (context_.clock.reclaim()) {
            totals_.reset();
            if (context_.solidsMove()) {
                findBand(false);
            }
            faces_.resume();
        }
        return {clock_.steps, clock_.from, clock_.end};
    }

    std::vector<NamedBuffer> state() override {
        constexpr std::array names{
            "codes",         "last_codes",         "flows",         "stresses",         "last_stresses",
            "earlier_codes", "earlier_last_codes", "earlier_flows", "earlier_stresses", "earlier_last_stresses"};
        faces_.share();
        std::vector<NamedBuffer> named{context_.clock.lend(),
                                       tracers_.state(),
                                       {"faces", &context_.faceValues},
                                       {"means", &context_.means, &lattice_.layers},
                                       {"bodies", &context_.surroundings.states},
                                       {"last_bodies", &context_.surroundings.lastStates}};
        const auto* name = names.begin();
        for (MomentBuffers<real>* moments : {&context_.after, &context_.before}) {
            for (RawBuffer* buffer : moments->all()) {
                named.push_back({*name++, buffer, &lattice_.layers});
            }
        }
        return named;
    }

    void placeProbes(const std::vector<Probe>& probes) override { outputs_.placeProbes(probes); }
    std::vector<Sample> sampleProbes(double blend) override { return ifSound(outputs_).sampleProbes(blend); }
    std::vector<ParticleState> particles() override { return ifSound(tracers_).particles(); }
    std::vector<CellState> cells() override { return ifSound(outputs_).cells(); }

    std::vector<SolidState> solids(double blend, bool weighed) override {
        return ifSound(outputs_).solids(blend, weighed);
    }

    SolverView view(double blend) override {
        FieldView field = ifSound(outputs_).view();
        if (scene_.lbm.tracers > 0) {
            field.tracers = tracers_.view(std::lerp(clock_.from, clock_.end, blend));
        }
        return field;
    }

    void stir(const std::optional<Stirring>& stirring) override {
        if (stirring && lattice_.isNarrow) {
            nudge<lbm::StirNarrow>(*stirring, context_.after.codes);
        } else if (stirring) {
            nudge<lbm::StirWide>(*stirring, context_.after.flows);
        }
    }

    Statistics statistics(double blend) override {
        const LatticeTotals after = totals();
        const LatticeTotals before = blend < 1 ? tally_.measure(Moment::Before) : after;
        const double perSpeed = context_.perSpeed();
        const double mass = scene_.fluid.density * lattice_.box.volume();
        return {std::lerp(before.topSpeed, after.topSpeed, blend) / perSpeed,
                0.5 * mass * std::lerp(before.squaredSpeeds, after.squaredSpeeds, blend) / (perSpeed * perSpeed)};
    }

private:
    void step() {
        clock_.lastScale = context_.scaleOf(Moment::After);
        if (clock_.steps % stepsPerWatch == 0 && clock_.steps > 0) {
            adjustTo(totals());
        }
        totals_.reset();
        std::swap(context_.before, context_.after);
        faces_.advance();
        clock_.from = std::exchange(clock_.end, clock_.end + clock_.dt);
        ++clock_.steps;
        if (context_.solidsMove()) {
            context_.surroundings.moveTo(clock_.end);
            findBand(true);
        }
        if (lattice_.isNarrow) {
            streamAndCollide<lbm::StepNarrow>();
        } else {
            streamAndCollide<lbm::StepWide>();
        }
        if (clock_.steps % stepsPerTrace == 0) {
            tracers_.advance();
        }
        average();
    }

    template <template <class> class Step>
    void streamAndCollide() {
        Step<real> step = context_.template kernel<Step>(Moment::Before);
        step.relaxation = lattice_.relaxationFor(clock_.dt);
        if (!halo_) {
            context_.write(step, lattice_.ownCells());
            return;
        }
        // What the neighbours need comes first, and travels while the device takes the rest.
        const Layers& layers = lattice_.layers;
        const int inner = layers.owned().count - layers.below() - layers.above();
        context_.write(step, lattice_.cellsIn(layers.below(), layers.below()));
        context_.write(step, lattice_.cellsIn(2 * layers.below() + inner, layers.above()));
        halo_->follow();
        context_.write(step, lattice_.cellsIn(2 * layers.below(), inner));
        tradeRims();
    }

    /// Of the newest moments.
    void tradeRims() {
        const Layers& layers = lattice_.layers;
        const auto partsOf = [&](int firstLayer, int count) {
            Halo::Parts parts;
            for (RawBuffer* buffer : context_.after.all()) {
                if (buffer->size() > 0) {
                    parts.push_back({buffer, lattice_.cellsIn(firstLayer, count)});
                }
            }
            return parts;
        };
        const int end = layers.below() + layers.owned().count;
        halo_->trade({partsOf(layers.below(), layers.below()), partsOf(end - layers.above(), layers.above())},
                     {partsOf(0, layers.below()), partsOf(end, layers.above())});
    }

    template <template <class> class Stir, class Stored>
    void nudge(const Stirring& stirring, Buffer<Stored>& stored) {
        Stir<real> stir = context_.template kernel<Stir>();
        bindFinger(stir, stirring, scene_.domain, lattice_.speed);
        stir.fingerVelocity *= real(context_.perSpeed() / clock_.unit);
        stir.stirred = stored;
        device_.launch(stir, stored.size());
        totals_.reset();
    }

    void findBand(bool followsOn) {
        if (!scene_.solids.empty()) {
            context_.band.find(device_, context_.template kernel<lbm::Mark>(), context_.template kernel<lbm::Link>(),
                               followsOn);
        }
    }

    void average() {
        constexpr int beat = LbmFaces<real>::beat;
        if (clock_.steps % beat == 0 && clock_.end > scene_.lbm.averageFrom.value_or(HUGE_VAL)) {
            clock_.averagedSeconds += beat * clock_.dt;
            auto average = context_.template kernel<lbm::Average>();
            average.share = real(beat * clock_.dt / clock_.averagedSeconds);
            device_.launch(average, lattice_.cellCount());
        }
    }

    [[nodiscard]] double shorteningFor(double latticeSpeed) const {
        return latticeSpeed > mostLatticeSpeed && !scene_.lbm.latticeSpeed ? easedLatticeSpeed / latticeSpeed : 1;
    }

    /// A wall that starts at once makes a wave of sqrt(3) times its speed in density, and an echo doubles that.
    [[nodiscard]] double unitFor(double topSize) const {
        const double range = std::max({4 * lattice_.speed * context_.perSpeed(), 2 * topSize, 1e-9});
        return lattice_.isNarrow ? std::exp2(std::ceil(std::log2(range))) / LbmContext<real>::zeroCode : 1;
    }

    /// Fits the step and the range to the flow. The next step converts the moments as it reads them.
    void adjustTo(const LatticeTotals& totals) {
        const double ratio = shorteningFor(totals.topSpeed);
        clock_.dt *= ratio;
        clock_.lastScale *= glm::dvec2(ratio * ratio, ratio);
        clock_.unit = unitFor(ratio * totals.topSize);
        if (clock_.dt * mostShortening < lattice_.longestStep) {
            throw BlowUp(fmt::format("{}: its speed has run away", blownUp()));
        }
        // Rounding and curved walls lose or gain a little mass. Where no face is open, the next steps make that good.
        if (lattice_.box.isClosed()) {
            const double drift = (totals.meanDensity - clock_.meanDensity) / stepsPerWatch - clock_.source;
            clock_.meanDensity = ratio * ratio * totals.meanDensity;
            clock_.source = -ratio * ratio * drift - clock_.meanDensity / stepsPerWatch;
        }
    }

    /// Of the newest moments. Throws BlowUp.
    LatticeTotals totals() {
        const LatticeTotals found = totals_ ? *totals_ : tally_.measure(Moment::After);
        if (found.isSpoilt) {
            const glm::ivec3 cell = tally_.spoiltCell();
            const glm::dvec3 at = lattice_.box.centerOf(cell);
            throw BlowUp(
                fmt::format("{}, in cell [{}, {}, {}] at [{:.4g}, {:.4g}, {:.4g}]: {}. {}Lower lbm.lattice_speed{}",
                            blownUp(), cell.x, cell.y, cell.z, at.x, at.y, at.z,
                            lattice_.isNarrow ? "its moments outgrew 16 bits" : "its speed has run away",
                            likelyCauseOfRunaway(scene_), lattice_.isNarrow ? ", or set lbm.storage = 32" : ""));
        }
        return totals_.emplace(found);
    }

    /// No output is made of a spoilt lattice.
    template <class Source>
    Source& ifSound(Source& source) {
        totals();
        return source;
    }

    [[nodiscard]] std::string blownUp() const { return blownUpAt(scene_, clock_.steps, clock_.end); }

    const Scene& scene_;
    Device& device_;
    LbmContext<real> context_;
    const Lattice& lattice_;
    LbmClock& clock_;
    LbmFaces<real> faces_;
    LbmTally<real> tally_;
    Tracers<real> tracers_;
    LbmOutputs<real> outputs_;
    std::unique_ptr<Halo> halo_;           ///< among several ranks
    std::unique_ptr<FirstFlow> firstFlow_; ///< until start()
    SolverPlan plan_;
    std::optional<LatticeTotals> totals_;
};

template <class real>
std::unique_ptr<Solver> make(const Scene& scene, Device& device, const Ranks& ranks) {
    requireFewSolids(scene);
    requireRoom<real>(scene, device, true, ranks); // before anything is counted in an int
    return std::make_unique<LbmSolver<real>>(scene, device, ranks);
}

} // namespace

std::unique_ptr<Solver> makeLbmSolver(const Scene& scene, Device& device, const Ranks& ranks) {
    return device.info().precision == Precision::Double ? make<double>(scene, device, ranks)
                                                        : make<float>(scene, device, ranks);
}

} // namespace spindrift
