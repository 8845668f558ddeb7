#include "sim/solvers/sph/sph_solver.hpp"

#include "kernels/sph/schedules.hpp"
#include "sim/errors.hpp"
#include "sim/geometry/wall_table.hpp"
#include "sim/solvers/capacity.hpp"
#include "sim/solvers/column_grid.hpp"
#include "sim/solvers/sph/buffers.hpp"
#include "sim/solvers/sph/setup.hpp"
#include "sim/solvers/step_ends.hpp"
#include "sim/solvers/tank_frame.hpp"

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
std::size_t deviceBytesFor(int slots, int indexSize, const Device& device) {
    std::size_t bytes = device.scratchBytes(slots);
    SphBuffers<real>().forEach(slots, indexSize, [&]<class T>(const char*, Buffer<T>&, int size, bool) {
        bytes += sizeof(T) * static_cast<std::size_t>(size);
    });
    return bytes;
}

template <class real>
class SphSolver final : public Solver {
public:
    SphSolver(const Scene& scene, Device& device, SphSetup setup)
        : scene_(scene), device_(device), constants_(setup.constants), seeds_(std::move(setup.seeds)),
          slots_(static_cast<int>(seeds_.size())), grid_(scene, constants_.support, constants_.support / 2, slots_),
          walls_(scene), frame_(scene, constants_.longestStep) {
        plan_ = {slots_, 0, deviceBytesFor<real>(slots_, grid_.indexSize(), device), constants_.longestStep,
                 fmt::format("sound speed {:.4g} m/s, support {:g} spacings, effective viscosity {:.3g} m^2/s",
                             constants_.soundSpeed, scene.sph.support, constants_.viscosity)};
        requireFewSteps(scene, constants_.longestStep);
    }

    [[nodiscard]] const SolverPlan& plan() const override { return plan_; }

    void start() override {
        buffers_.forEach(slots_, grid_.indexSize(), [&]<class T>(const char*, Buffer<T>& buffer, int size, bool) {
            buffer = device_.allocate<T>(size);
        });
        device_.reserveScratch(slots_);
        wallShapes_ = device_.upload(std::vector<vec4>(walls_.shapes.begin(), walls_.shapes.end()));
        const std::vector<glm::dvec4> profile = tabulateWallProfile(constants_, scene_.domain.spacing);
        wallProfile_ = device_.upload(std::vector<vec4>(profile.begin(), profile.end()));
        frameSamples_ = device_.allocate<vec4>(static_cast<int>(frame_.samples().size()));
        uploadSeeds();

        // A step of no length leaves both ends of the "last step" at time 0, sorted.
        drift();
        sortParticles();
        drift();
        device_.copy(buffers_.sortedMotions, buffers_.motions);
        steps_ = device_.record([this] { step(); });
    }

    void advance(int steps) override {
        coverFrame(steps);
        steps_(steps);
    }

    StepSpan lastStep() override {
        const glm::ivec4 clock = device_.download(buffers_.clock)[0];
        const std::int64_t ticks = (std::int64_t{clock.y} << Clock::lowTickBits) + clock.x;
        const StepSpan span{clock.z, static_cast<double>(ticks - Clock::lastStepTicks(clock)) * secondsPerTick(),
                            static_cast<double>(ticks) * secondsPerTick()};
        if (Clock::nextStepTicks(clock) == 0) {
            reportBlowUp(span);
        }
        time_ = span.end;
        coverFrame(0);
        return span;
    }

    std::vector<NamedBuffer> state() override {
        std::vector<NamedBuffer> named;
        buffers_.forEach(slots_, grid_.indexSize(), [&](const char* name, RawBuffer& buffer, int, bool isState) {
            if (isState) {
                named.push_back({name, &buffer});
            }
        });
        return named;
    }

    void placeProbes(const std::vector<Probe>& points) override {
        std::vector<vec4> centered;
        centered.reserve(points.size());
        for (const Probe& point : points) {
            centered.emplace_back(point.at - scene_.domain.bounds.center(), point.forVelocity ? 1 : 0);
        }
        probes_ = device_.upload(centered);
        samples_ = device_.allocate<vec4>(probes_.size());
    }

    std::vector<Sample> sampleProbes(double blend) override {
        auto probe = lastStepEnds().template kernelAt<sph::Probe<real>>(blend);
        bindSurroundings(probe);
        bindShade(probe);
        probe.support = real(constants_.support);
        probe.restDensity = real(scene_.fluid.density);
        probe.soundSpeed = real(constants_.soundSpeed);
        probe.probes = probes_;
        probe.samples = samples_;
        device_.launch(probe, probes_.size());
        std::vector<Sample> samples;
        for (const glm::dvec4 sample : device_.download(samples_)) {
            samples.push_back({sample.w, glm::dvec3(sample)});
        }
        return samples;
    }

    double volumeWithin(double blend, const Shape& region) override {
        return lastStepEnds().volumeWithin(blend, region, scene_.domain.bounds.center(), tallyScratch());
    }

    Statistics statistics(double blend) override {
        return lastStepEnds().statistics(blend, scene_.fluid.density, tallyScratch());
    }

    SolverView view(double blend) override {
        return lastStepEnds().points(blend, 0.6 * scene_.domain.spacing, constants_.flowSpeed);
    }

    std::vector<ParticleState> particles() override {
        const std::vector<vec4> places = device_.download(buffers_.places);
        const std::vector<vec4> motions = device_.download(buffers_.motions);
        const std::vector<int> ids = device_.download(buffers_.ids);
        const double density = scene_.fluid.density;
        std::vector<ParticleState> result;
        for (std::size_t slot = 0; slot < ids.size(); ++slot) {
            const glm::dvec4 place = places[slot];
            const glm::dvec4 motion = motions[slot];
            if (place.w > 0) {
                result.push_back({ids[slot], glm::dvec3(place) + scene_.domain.bounds.center(), glm::dvec3(motion),
                                  density * place.w, density * (1 + motion.w),
                                  density * constants_.soundSpeed * constants_.soundSpeed *
                                      sph::Formulas<double>::scaledPressure(motion.w)});
            }
        }
        std::ranges::sort(result, {}, &ParticleState::id);
        return result;
    }

private:
    using vec4 = glm::vec<4, real>;

    void coverFrame(int steps) {
        if (frame_.cover(time_, steps)) {
            device_.write(frameSamples_, std::vector<vec4>(frame_.samples().begin(), frame_.samples().end()).data());
        }
    }

    void step() {
        sortParticles();
        sumPairs();
        kick();
        drift();
        tick();
    }

    void sortParticles() {
        grid_.sort<real>(device_, buffers_.keys, buffers_.sortedKeys, buffers_.order, buffers_.keyIndex);

        kernels::GatherState<real> state;
        state.order = buffers_.order;
        state.places = buffers_.places;
        state.motions = buffers_.motions;
        state.sortedPlaces = buffers_.sortedPlaces;
        state.sortedMotions = buffers_.sortedMotions;
        device_.launch(state, slots_);

        sph::GatherHistory<real> history;
        history.order = buffers_.order;
        history.rates = buffers_.rates;
        history.carries = buffers_.carries;
        history.ids = buffers_.ids;
        history.sortedRates = buffers_.sortedRates;
        history.sortedCarries = buffers_.sortedCarries;
        history.sortedIds = buffers_.sortedIds;
        device_.launch(history, slots_);
        device_.copy(buffers_.sortedIds, buffers_.ids);
    }

    void sumPairs() {
        const double stiffness = constants_.soundSpeed * constants_.soundSpeed;
        const double diffusion = scene_.sph.densityDiffusion * constants_.support * constants_.soundSpeed;
        // The kernel divides by it. This floor is far below rounding.
        const double friction =
            std::max(constants_.frictionOf(constants_.viscosity), 1e-18 * constants_.soundSpeed * constants_.support);
        sph::PairRates<real> pairs;
        bindSurroundings(pairs);
        pairs.support = real(constants_.support);
        pairs.inverseSupport = real(1 / constants_.support);
        pairs.softening = real(1e-12 * constants_.support * constants_.support);
        pairs.stiffness = real(stiffness / friction);
        pairs.diffusion = real(diffusion);
        pairs.slopePerGravity = real(diffusion / stiffness);
        pairs.rateScale = constants_.slopeScale * glm::dvec4(glm::dvec3(friction), 1);
        pairs.places = buffers_.sortedPlaces;
        pairs.motions = buffers_.sortedMotions;
        pairs.rates = buffers_.rates;
        device_.launch(pairs, slots_);
    }

    void kick() {
        sph::Kick<real> kick;
        bindSurroundings(kick);
        bindShade(kick);
        kick.spacing = real(scene_.domain.spacing);
        kick.secondsPerTick = real(secondsPerTick());
        kick.soundSpeed = real(constants_.soundSpeed);
        kick.normalFriction = real(constants_.frictionOf(constants_.viscosity));
        kick.shearFriction = real(constants_.frictionOf(scene_.fluid.viscosity));
        kick.tangentAxes = real(constants_.dimensions - 1);
        kick.places = buffers_.sortedPlaces;
        kick.motions = buffers_.sortedMotions;
        kick.rates = buffers_.rates;
        kick.lastRates = buffers_.sortedRates;
        kick.nextMotions = buffers_.motions;
        kick.moves = buffers_.moves;
        device_.launch(kick, slots_);
    }

    void drift() {
        const Bounds kept = keptRegion(scene_);
        sph::Drift<real> drift;
        grid_.bindGrid(drift);
        drift.keepLow = kept.low;
        drift.keepHigh = kept.high;
        drift.soundSpeed = real(constants_.soundSpeed);
        drift.reliefPerTick = real(secondsPerTick() * constants_.soundSpeed / (reliefTransits * constants_.support));
        drift.clockState = buffers_.clock;
        drift.motions = buffers_.motions;
        drift.places = buffers_.sortedPlaces;
        drift.moves = buffers_.moves;
        drift.carries = buffers_.sortedCarries;
        drift.nextPlaces = buffers_.places;
        drift.nextCarries = buffers_.carries;
        drift.keys = buffers_.keys;
        drift.speeds = buffers_.terms;
        device_.launch(drift, slots_);
    }

    void tick() {
        device_.reduce(Reduction::Max, buffers_.terms, buffers_.total);
        device_.launch(tickKernel(), 1);
    }

    [[nodiscard]] sph::Tick<real> tickKernel() const {
        sph::Tick<real> tick;
        tick.soundSpeed = real(constants_.soundSpeed);
        tick.acousticTicks = real(constants_.acousticStep / secondsPerTick());
        tick.topSpeed = buffers_.total;
        tick.clockState = buffers_.clock;
        return tick;
    }

    [[nodiscard]] double secondsPerTick() const { return constants_.longestStep / Clock::longestStepTicks; }

    template <class Kernel>
    void bindSurroundings(Kernel& kernel) const {
        grid_.bindGrid(kernel);
        grid_.bindIndex(kernel, buffers_.sortedKeys, buffers_.keyIndex);
        walls_.bind(kernel, wallShapes_);
        kernel.wallReach = real(constants_.support);
        kernel.steadyGravity = scene_.fluid.gravity;
        kernel.tankMoves = frame_.moves() ? 1 : 0;
        kernel.frameSamples = frameSamples_;
        kernel.clockState = buffers_.clock;
    }

    template <class Kernel>
    void bindShade(Kernel& kernel) const {
        kernel.normalisation = real(constants_.normalisation);
        const ShadeLattice lattice = shadeLatticeOf(scene_.domain);
        kernel.latticeOrigin = lattice.origin;
        kernel.latticePitch = lattice.pitch;
        kernel.latticeFirst = lattice.first;
        kernel.latticeLast = lattice.last;
        kernel.wallProfile = wallProfile_;
    }

    [[nodiscard]] StepEnds<real> lastStepEnds() const {
        return {device_, true, buffers_.sortedPlaces, buffers_.sortedMotions, buffers_.places, buffers_.motions};
    }

    typename StepEnds<real>::Scratch tallyScratch() {
        return {buffers_.terms, buffers_.total, buffers_.order, buffers_.count};
    }

    void uploadSeeds() {
        const std::vector<SphSeed> seeds = std::exchange(seeds_, {});
        const auto upload = [&]<class T>(Buffer<T>& buffer, const auto& valueAt) {
            std::vector<T> values(seeds.size());
            for (std::size_t index = 0; index < seeds.size(); ++index) {
                values[index] = static_cast<T>(valueAt(index));
            }
            device_.write(buffer, values.data());
        };
        upload(buffers_.sortedPlaces, [&](std::size_t index) { return seeds[index].place; });
        upload(buffers_.motions, [&](std::size_t index) { return seeds[index].motion; });
        upload(buffers_.ids, [](std::size_t index) { return index; });
        double topSpeed = 0;
        for (const SphSeed& seed : seeds) {
            topSpeed = std::max(topSpeed, length(glm::dvec3(seed.motion)));
        }
        const glm::ivec4 clock(0, 0, 0, tickKernel().stableTicks(real(topSpeed)));
        device_.write(buffers_.clock, &clock);
    }

    [[noreturn]] void reportBlowUp(const StepSpan& span) {
        const std::vector<ParticleState> all = particles();
        const auto wildness = [&](const ParticleState& particle) {
            const glm::dvec4 motion(particle.velocity, particle.density / scene_.fluid.density - 1);
            return std::pair(!sph::Formulas<double>::isSane(motion, constants_.soundSpeed), length(particle.velocity));
        };
        const ParticleState& worst = *std::ranges::max_element(all, {}, wildness);
        throw BlowUp(fmt::format(
            "{}: the simulation blew up at step {} (t = {:.6g} s), at [{:.4g}, {:.4g}, {:.4g}]: speed {:.3g} m/s "
            "with sound at {:.3g} m/s, density {:.4g} kg/m^3. Lower sph.cfl or raise sph.sound_speed",
            scene_.name, span.steps, span.end, worst.position.x, worst.position.y, worst.position.z,
            length(worst.velocity), constants_.soundSpeed, worst.density));
    }

    const Scene& scene_;
    Device& device_;
    SphConstants constants_;
    std::vector<SphSeed> seeds_; ///< until start()
    int slots_;
    ColumnGrid grid_;
    WallTable walls_;
    TankFrame frame_;
    double time_ = 0; ///< at the last look
    SolverPlan plan_;
    SphBuffers<real> buffers_;
    Buffer<vec4> wallShapes_, wallProfile_, frameSamples_, probes_, samples_;
    Device::Replay steps_;
};

template <class real>
std::unique_ptr<Solver> make(const Scene& scene, Device& device) {
    constexpr int sample = 1 << 20;
    requireRoomForFills(scene, device, static_cast<double>(deviceBytesFor<real>(sample, sample / 2, device)) / sample,
                        hostBytesPerSeed);
    return std::make_unique<SphSolver<real>>(scene, device, setUpSph(scene));
}

} // namespace

std::unique_ptr<Solver> makeSphSolver(const Scene& scene, Device& device) {
    return device.info().precision == Precision::Double ? make<double>(scene, device) : make<float>(scene, device);
}

} // namespace spindrift
