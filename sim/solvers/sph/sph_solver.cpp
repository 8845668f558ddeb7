#include "sim/solvers/sph/sph_solver.hpp"

#include "kernels/sph/extra_kernels.hpp"
#include "kernels/sph/schedules.hpp"
#include "sim/solvers/capacity.hpp"
#include "sim/solvers/slots.hpp"
#include "sim/solvers/sph/coupling.hpp"
#include "sim/solvers/sph/exchange.hpp"
#include "sim/solvers/sph/flows.hpp"
#include "sim/solvers/sph/handover.hpp"
#include "sim/solvers/sph/outputs.hpp"
#include "sim/solvers/sph/pair_passes.hpp"
#include "sim/solvers/sph/storage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace spindrift {
namespace {

using kernels::Clock;
namespace sph = kernels::sph;

constexpr double reliefTransits = 4;     ///< of sound through a support; with 1, sound rings on in corners
constexpr double hostBytesPerSeed = 130; ///< a parcel, its pressure and its seed

template <class real>
class SphSolver final : public Solver {
public:
    SphSolver(const Scene& scene, Device& device, SphSetup setup)
        : scene_(scene), device_(device), constants_(setup.constants), seeds_(std::move(setup.seeds)),
          seedIds_(std::move(setup.ids)),
          context_(scene, device, constants_, setup.slabs, static_cast<int>(seeds_.size())), ranks_(context_.ranks()),
          buffers_(context_.buffers), surroundings_(context_.surroundings), outputs_(context_), coupling_(context_),
          flows_(context_, setup.count), storage_(context_, flows_.nozzles(), setup.count) {
        plan_ = {setup.count, 0, storage_.deviceBytes() + surroundings_.deviceBytes() + coupling_.deviceBytes(),
                 constants_.longestStep,
                 fmt::format("sound speed {:.4g} m/s, support {:g} spacings, viscosity against noise {:.3g} m^2/s",
                             constants_.soundSpeed, scene.sph.support, constants_.viscosity)};
        requireFewSteps(scene, constants_.longestStep);
    }

    [[nodiscard]] const SolverPlan& plan() const override { return plan_; }

    void start() override {
        storage_.allocate();
        surroundings_.start();
        coupling_.start();
        flows_.start();
        const std::vector<glm::dvec4> profile = tabulateWallProfile(constants_, scene_.domain.spacing);
        context_.wallProfile = device_.upload(std::vector<vec4>(profile.begin(), profile.end()));
        uploadSeeds();

        // A step of no length leaves both ends of the "last step" at time 0, sorted.
        drift(allSlots());
        sortParticles();
        drift(allSlots());
        device_.copy(buffers_.sortedMotions, buffers_.motions);
        if (!ranks_.isAlone()) {
            exchange_ = std::make_unique<SphExchange<real>>(context_, storage_, flows_.nozzles());
            exchange_->begin(false);
        }
        recordStep();
    }

    void advance(int steps) override {
        surroundings_.cover(last_.end, steps);
        for (std::int64_t step = last_.steps; step < last_.steps + steps;) {
            if (!exchange_ && storage_.growBefore(step)) {
                recordStep();
            }
            const auto run = static_cast<int>(std::min(last_.steps + steps - step, storage_.stepsWithoutGrowth(step)));
            steps_(run);
            step += run;
        }
    }

    StepSpan lastStep() override {
        const glm::ivec4 clock = device_.download(buffers_.clock)[0];
        const std::int64_t ticks = (std::int64_t{clock.y} << Clock::lowTickBits) + clock.x;
        const StepSpan span{clock.z,
                            static_cast<double>(ticks - Clock::lastStepTicks(clock)) * context_.secondsPerTick(),
                            static_cast<double>(ticks) * context_.secondsPerTick()};
        if (Clock::nextStepTicks(clock) == 0) {
            outputs_.reportBlowUp(span);
        }
        last_ = span;
        surroundings_.cover(span.end, 0);
        return span;
    }

    std::vector<NamedBuffer> state() override {
        std::vector<NamedBuffer> named;
        buffers_.forEach(context_.slots, context_.grid.indexSize(),
                         [&](const char* name, RawBuffer& buffer, int, bool isState) {
                             if (isState) {
                                 named.push_back({name, &buffer, nullptr, true});
                             }
                         });
        named.append_range(sharedState());
        if (exchange_) {
            named.push_back(exchange_->state());
        }
        return named;
    }

    void resizeFor(const Snapshot& snapshot) override {
        if (storage_.resizeFor(snapshot)) {
            recordStep();
        }
    }

    void resume() override {
        if (exchange_) {
            exchange_->begin(true);
        }
    }

    void adopt(const StoredState& stored, Device& /*device*/) override {
        storage_.refill(takeOverParticles(stored, context_));
        for (const NamedBuffer& entry : sharedState()) {
            const std::vector<std::byte> bytes = stored.whole(nearestPiece(stored, ranks_), entry.name);
            requireFit(entry.name, bytes.size(), entry.buffer->bytes());
            device_.write(*entry.buffer, bytes.data());
        }
        if (exchange_) {
            exchange_->begin(false);
        }
        recordStep();
    }

    void placeProbes(const std::vector<Probe>& points) override { outputs_.placeProbes(points); }
    std::vector<Sample> sampleProbes(double blend) override { return outputs_.sampleProbes(blend); }
    std::vector<ParticleState> particles() override { return outputs_.particles(); }
    double volumeWithin(double blend, int region) override { return outputs_.volumeWithin(blend, region); }
    std::vector<SolidState> solids(double blend, bool weighed) override { return coupling_.solids(blend, weighed); }

    Statistics statistics(double blend) override {
        Statistics result = outputs_.statistics(blend);
        flows_.account(result);
        return result;
    }

    SolverView view(double blend) override {
        PointView points = outputs_.view(blend);
        points.slabs = exchange_ ? &context_.slabs : nullptr;
        return points;
    }

    void stir(const std::optional<Stirring>& stirring) override {
        outputs_.lastStepEnds().stir(stirring, scene_.domain, constants_.flowSpeed / 2);
    }

private:
    using vec4 = glm::vec<4, real>;

    [[nodiscard]] Range allSlots() const { return {0, context_.slots}; }

    /// What is the same on every rank.
    std::vector<NamedBuffer> sharedState() {
        std::vector<NamedBuffer> named{{"valves", &flows_.valves()}};
        if (surroundings_.bodies().movingCount() > 0) {
            named.insert(named.end(), {{"bodies", &surroundings_.states}, {"last_bodies", &surroundings_.lastStates}});
        }
        return named;
    }

    void recordStep() {
        if (exchange_) {
            steps_ = [this](int times) {
                for (int left = times; left > 0; --left) {
                    stepAmongRanks();
                }
            };
            return;
        }
        steps_ = device_.record([this] {
            flows_.emit(context_.slots);
            sortParticles();
            sumPairs(context_, allSlots());
            move(allSlots());
            device_.reduce(Reduction::Max, buffers_.terms, buffers_.total);
            endStep();
        });
    }

    void stepAmongRanks() {
        flows_.emit(exchange_->prepare());
        exchange_->admit();
        sortParticles();
        const bool pairsComeFirst = scene_.fluid.surfaceTension > 0;
        if (pairsComeFirst) {
            sumPairs(context_, allSlots());
        }
        exchange_->finish([&](Range slots) {
            if (!pairsComeFirst) {
                sumPairs(context_, slots);
            }
            move(slots);
        });
        endStep();
    }

    void move(Range slots) {
        kick(slots);
        flows_.steer(slots);
        flows_.absorbWaves(slots);
        drift(slots);
        flows_.drain(slots);
    }

    void endStep() {
        device_.launch(tickKernel(), 1);
        coupling_.step();
    }

    void sortParticles() {
        context_.grid.template sort<real>(device_, buffers_.keys, buffers_.sortedKeys, buffers_.order,
                                          buffers_.keyIndex);

        kernels::GatherState<real> state;
        state.period = scene_.domain.period();
        state.order = buffers_.order;
        state.places = buffers_.places;
        state.motions = buffers_.motions;
        state.sortedPlaces = buffers_.sortedPlaces;
        state.sortedMotions = buffers_.sortedMotions;
        device_.launch(state, context_.slots);

        sph::GatherHistory<real> history;
        history.order = buffers_.order;
        history.rates = buffers_.rates;
        history.carries = buffers_.carries;
        history.ids = buffers_.ids;
        history.sortedRates = buffers_.sortedRates;
        history.sortedCarries = buffers_.sortedCarries;
        history.sortedIds = buffers_.sortedIds;
        device_.launch(history, context_.slots);
        device_.copy(buffers_.sortedIds, buffers_.ids);
    }

    void kick(Range slots) {
        sph::Kick<real> kick;
        context_.bindWallTerms(kick, surroundings_.states);
        kick.motions = buffers_.sortedMotions;
        kick.nextMotions = buffers_.motions;
        kick.moves = buffers_.moves;
        device_.launch(kick, slots);
    }

    void drift(Range slots) {
        const Bounds kept = keptRegion(scene_);
        sph::Drift<real> drift;
        context_.grid.bindGrid(drift);
        drift.period = scene_.domain.period();
        drift.keepLow = kept.low;
        drift.keepHigh = kept.high;
        drift.soundSpeed = real(constants_.soundSpeed);
        drift.reliefPerTick =
            real(context_.secondsPerTick() * constants_.soundSpeed / (reliefTransits * constants_.support));
        drift.clockState = buffers_.clock;
        drift.motions = buffers_.motions;
        drift.places = buffers_.sortedPlaces;
        drift.moves = buffers_.moves;
        drift.carries = buffers_.sortedCarries;
        drift.nextPlaces = buffers_.places;
        drift.nextCarries = buffers_.carries;
        drift.keys = buffers_.keys;
        drift.speeds = buffers_.terms;
        device_.launch(drift, slots);
    }

    [[nodiscard]] sph::Tick<real> tickKernel() const {
        sph::Tick<real> tick;
        tick.soundSpeed = real(constants_.soundSpeed);
        tick.acousticTicks = real(constants_.acousticStep / context_.secondsPerTick());
        tick.topSpeed = buffers_.total;
        tick.clockState = buffers_.clock;
        return tick;
    }

    void uploadSeeds() {
        const std::vector<Seed> seeds = std::exchange(seeds_, {});
        writeSeeds(device_, seeds, buffers_.sortedPlaces, buffers_.motions, buffers_.ids);
        seedIds_.resize(static_cast<std::size_t>(context_.slots));
        device_.write(buffers_.ids, std::exchange(seedIds_, {}).data());
        double topSpeed = 0;
        for (const Seed& seed : seeds) {
            topSpeed = std::max(topSpeed, length(glm::dvec3(seed.motion)));
        }
        const glm::ivec4 clock(0, 0, 0, tickKernel().stableTicks(real(ranks_.max(topSpeed))));
        device_.write(buffers_.clock, &clock);
    }

    const Scene& scene_;
    Device& device_;
    SphConstants constants_;
    std::vector<Seed> seeds_; ///< until start()
    std::vector<int> seedIds_;
    SphContext<real> context_;
    const Ranks& ranks_;
    SphBuffers<real>& buffers_;
    Surroundings<real>& surroundings_;
    SphOutputs<real> outputs_;
    SphCoupling<real> coupling_;
    SphFlows<real> flows_;
    SphStorage<real> storage_;
    std::unique_ptr<SphExchange<real>> exchange_; ///< among several ranks
    StepSpan last_;                               ///< at the last look
    SolverPlan plan_;
    Device::Replay steps_;
};

template <class real>
std::unique_ptr<Solver> make(const Scene& scene, Device& device, const Ranks& ranks) {
    requireRoomForFills(scene, device, SphStorage<real>::bytesPerSlot(device), hostBytesPerSeed, ranks);
    return std::make_unique<SphSolver<real>>(scene, device, setUpSph(scene, ranks));
}

} // namespace

std::unique_ptr<Solver> makeSphSolver(const Scene& scene, Device& device, const Ranks& ranks) {
    return device.info().precision == Precision::Double ? make<double>(scene, device, ranks)
                                                        : make<float>(scene, device, ranks);
}

} // namespace spindrift
