#include "sim/solvers/particles/particle_solver.hpp"

#include "sim/geometry/wall_table.hpp"
#include "sim/solvers/capacity.hpp"
#include "sim/solvers/column_grid.hpp"
#include "sim/solvers/even_clock.hpp"
#include "sim/solvers/particles/buffers.hpp"
#include "sim/solvers/particles/constants.hpp"
#include "sim/solvers/step_ends.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace spindrift {
namespace {

namespace kernel = kernels::particles;

constexpr double mostHeavyBodies = 1 << 24; ///< A step of these takes minutes on the fastest card.

template <class real>
std::size_t deviceBytesFor(const Scene& scene, int slots, int indexSize, const Device& device) {
    std::size_t bytes = device.scratchBytes(slots);
    ParticleBuffers<real>().forEach(
        scene.particles, slots, indexSize,
        [&]<class T>(const char*, Buffer<T>&, int size, bool) { bytes += sizeof(T) * static_cast<std::size_t>(size); });
    return bytes;
}

template <class real>
class ParticleSolver final : public Solver {
public:
    ParticleSolver(const Scene& scene, Device& device)
        : scene_(scene), settings_(scene.particles), device_(device), attractors_(scene),
          seeds_(seedParticles<real>(scene)), constants_(constantsFor(scene, seeds_)),
          slots_(static_cast<int>(seeds_.places.size())),
          grid_(scene, 2 * settings_.radius, 2 * settings_.radius, slots_), walls_(scene, 0),
          clock_(device, constants_.timeStep),
          plan_{slots_, 0, deviceBytesFor<real>(scene, slots_, grid_.indexSize(), device), constants_.timeStep,
                constants_.summary} {
        requireFewSteps(scene, constants_.timeStep);
    }

    [[nodiscard]] const SolverPlan& plan() const override { return plan_; }

    void start() override {
        forEachBuffer(
            [&]<class T>(const char*, Buffer<T>& buffer, int size, bool) { buffer = device_.allocate<T>(size); });
        device_.reserveScratch(slots_);
        clock_.start();
        wallShapes_ = device_.upload(std::vector<vec4>(walls_.shapes.begin(), walls_.shapes.end()));
        uploadSeeds();
        if (settings_.collide()) {
            sortSpheres_ = device_.record([this] { sortSpheres(); });
        }
    }

    void advance(int steps) override {
        clock_.advance(steps, [this](double time) { step(time); });
    }

    StepSpan lastStep() override { return clock_.lastStep(); }

    std::vector<NamedBuffer> state() override {
        std::vector<NamedBuffer> named{clock_.state()};
        forEachBuffer([&](const char* name, RawBuffer& buffer, int size, bool isState) {
            if (isState && size > 0) {
                named.push_back({name, &buffer});
            }
        });
        return named;
    }

    Statistics statistics(double blend) override {
        return lastStepEnds().statistics(blend, scene_.fluid.density,
                                         {buffers_.terms, buffers_.total, buffers_.order, buffers_.count});
    }

    SolverView view(double blend) override {
        return lastStepEnds().points(blend, settings_.radius, constants_.topSpeed);
    }

    void stir(const std::optional<Stirring>& stirring) override {
        lastStepEnds().stir(stirring, scene_.domain, constants_.topSpeed / 2);
    }

    std::vector<ParticleState> particles() override {
        const std::vector<vec4> places = device_.download(buffers_.places);
        const std::vector<vec4> motions = device_.download(buffers_.motions);
        const std::vector<int> ids = settings_.collide() ? device_.download(buffers_.ids) : firstIds();
        std::vector<ParticleState> result;
        for (std::size_t slot = 0; slot < ids.size(); ++slot) {
            const glm::dvec4 place = places[slot];
            if (place.w > 0) {
                result.push_back({ids[slot], glm::dvec3(place) + scene_.domain.bounds.center(),
                                  glm::dvec3(motions[slot]), scene_.fluid.density * place.w, scene_.fluid.density});
            }
        }
        std::ranges::sort(result, {}, &ParticleState::id);
        return result;
    }

private:
    using vec4 = glm::vec<4, real>;

    void step(double time) {
        if (settings_.collide()) {
            sortSpheres_(1);
            return collide(time);
        }
        std::swap(buffers_.places, buffers_.startPlaces);
        std::swap(buffers_.motions, buffers_.startMotions);
        if (settings_.interaction == Interaction::Gravity) {
            sumPulls();
        }
        fly(time + constants_.timeStep / 2);
    }

    void sumPulls() {
        kernel::Masses<real> masses;
        masses.timeStep = real(constants_.timeStep);
        masses.strengthPerVolume = real(settings_.gravitationalConstant * scene_.fluid.density);
        masses.places = buffers_.startPlaces;
        masses.motions = buffers_.startMotions;
        masses.masses = buffers_.masses;
        masses.pulls = buffers_.pulls;
        device_.launch(masses, slots_);

        kernel::Gravitate<real> gravitate;
        gravitate.bodyCount = slots_;
        gravitate.squaredSoftening = real(settings_.softening * settings_.softening);
        gravitate.strongestPull = real(constants_.strongestPull);
        gravitate.masses = buffers_.masses;
        gravitate.pulls = buffers_.pulls;
        gravitate.scratch = buffers_.pullScratch;
        // Mesa's software renderer ends a shader's loops after 65,535 rounds, which is 32 distances.
        const double most = device_.glContext() ? 16 : 1024;
        const double workPerDistance = 2.0 * gravitate.tileSize * slots_;
        const int atOnce = static_cast<int>(std::clamp(device_.mostWorkAtOnce() / workPerDistance, 1.0, most));
        const int distances = gravitate.tileCount() / 2 + 1;
        for (; gravitate.endDistance < distances; gravitate.firstDistance = gravitate.endDistance) {
            gravitate.endDistance = std::min(gravitate.firstDistance + atOnce, distances);
            device_.launch(gravitate, slots_);
        }
    }

    void fly(double time) {
        auto fly = stepKernel<kernel::Fly<real>>(time);
        fly.hasPulls = settings_.interaction == Interaction::Gravity ? 1 : 0;
        fly.lifeSteps = real(constants_.lifeSteps);
        fly.pulls = buffers_.pulls;
        fly.birthPlaces = buffers_.birthPlaces;
        fly.birthMotions = buffers_.birthMotions;
        device_.launch(fly, slots_);
    }

    void sortSpheres() {
        kernel::Keys<real> keys;
        grid_.bindGrid(keys);
        keys.places = buffers_.places;
        keys.keys = buffers_.keys;
        device_.launch(keys, slots_);
        grid_.sort<real>(device_, buffers_.keys, buffers_.sortedKeys, buffers_.order, buffers_.keyIndex);

        kernels::GatherState<real> state;
        state.order = buffers_.order;
        state.places = buffers_.places;
        state.motions = buffers_.motions;
        state.sortedPlaces = buffers_.startPlaces;
        state.sortedMotions = buffers_.startMotions;
        device_.launch(state, slots_);

        kernel::GatherSpins<real> spins;
        spins.order = buffers_.order;
        spins.spins = buffers_.spins;
        spins.ids = buffers_.ids;
        spins.sortedSpins = buffers_.startSpins;
        spins.sortedIds = buffers_.sortedIds;
        device_.launch(spins, slots_);
        device_.copy(buffers_.sortedIds, buffers_.ids);
    }

    void collide(double time) {
        const Bounds kept = keptRegion(scene_);
        auto collide = stepKernel<kernel::Collide<real>>(time);
        grid_.bindGrid(collide);
        grid_.bindIndex(collide, buffers_.sortedKeys, buffers_.keyIndex);
        collide.sphereRadius = real(settings_.radius);
        collide.spring = real(constants_.spring);
        collide.dashpot = real(constants_.dashpot);
        collide.keepLow = kept.low;
        collide.keepHigh = kept.high;
        collide.spins = buffers_.startSpins;
        collide.nextSpins = buffers_.spins;
        device_.launch(collide, slots_);
    }

    /// A kernel that goes from the step's start to its end, among the attractors of a moment.
    template <class Kernel>
    [[nodiscard]] Kernel stepKernel(double time) {
        Kernel kernel;
        walls_.bind(kernel, wallShapes_);
        kernel.timeStep = real(constants_.timeStep);
        kernel.gravity = scene_.fluid.gravity;
        kernel.dragLoss = real(std::tanh(settings_.drag * constants_.timeStep / 2));
        kernel.squaredSoftening = real(settings_.softening * settings_.softening);
        for (const glm::dvec4& attractor : attractors_.at(time)) {
            kernel.attractors.at(kernel.attractorCount++) = attractor;
        }
        kernel.restitution = real(settings_.restitution);
        kernel.friction = real(settings_.friction);
        kernel.wallMargin = real(wallMarginOf(scene_));
        kernel.places = buffers_.startPlaces;
        kernel.motions = buffers_.startMotions;
        kernel.nextPlaces = buffers_.places;
        kernel.nextMotions = buffers_.motions;
        return kernel;
    }

    [[nodiscard]] StepEnds<real> lastStepEnds() const {
        return {device_,
                false,
                buffers_.startPlaces,
                buffers_.startMotions,
                buffers_.places,
                buffers_.motions,
                settings_.collide() ? &buffers_.ids : nullptr};
    }

    template <class Visit>
    void forEachBuffer(const Visit& visit) {
        buffers_.forEach(settings_, slots_, grid_.indexSize(), visit);
    }

    [[nodiscard]] std::vector<int> firstIds() const {
        std::vector<int> ids(slots_);
        std::ranges::iota(ids, 0);
        return ids;
    }

    void uploadSeeds() {
        ParticleSeeds<real> seeds = std::exchange(seeds_, {});
        for (vec4& motion : seeds.motions) {
            motion.w = std::ceil(motion.w * real(constants_.lifeSteps));
        }
        device_.write(buffers_.places, seeds.places.data());
        device_.write(buffers_.motions, seeds.motions.data());
        device_.copy(buffers_.places, buffers_.startPlaces);
        device_.copy(buffers_.motions, buffers_.startMotions);
        if (settings_.lifetime) {
            device_.copy(buffers_.places, buffers_.birthPlaces);
            device_.copy(buffers_.motions, buffers_.birthMotions);
        }
        if (settings_.collide()) {
            device_.write(buffers_.ids, firstIds().data());
        }
    }

    const Scene& scene_;
    const ParticleSettings& settings_;
    Device& device_;
    AttractorPaths attractors_;
    ParticleSeeds<real> seeds_; ///< until start()
    ParticleConstants constants_;
    int slots_;
    ColumnGrid grid_;
    WallTable walls_;
    EvenClock clock_;
    SolverPlan plan_;
    ParticleBuffers<real> buffers_;
    Buffer<vec4> wallShapes_;
    Device::Replay sortSpheres_;
};

template <class real>
std::unique_ptr<Solver> make(const Scene& scene, Device& device) {
    constexpr int sample = 1 << 20;
    requireRoomForFills(scene, device,
                        static_cast<double>(deviceBytesFor<real>(scene, sample, sample / 2, device)) / sample,
                        3 * sizeof(glm::vec<4, real>));
    const double bodies = filledVolume(scene) / std::pow(scene.domain.spacing, scene.domain.dimensions());
    if (scene.particles.interaction == Interaction::Gravity && bodies > mostHeavyBodies) {
        throw InputError(
            fmt::format("{}: all-pairs gravity takes at most {} particles, not {:.3g}; coarsen the spacing", scene.name,
                        mostHeavyBodies, bodies));
    }
    return std::make_unique<ParticleSolver<real>>(scene, device);
}

} // namespace

std::unique_ptr<Solver> makeParticleSolver(const Scene& scene, Device& device) {
    return device.info().precision == Precision::Double ? make<double>(scene, device) : make<float>(scene, device);
}

} // namespace spindrift
