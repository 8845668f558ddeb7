#pragma once

#include "sim/device/device.hpp"
#include "sim/parallel/ranks.hpp"
#include "sim/scene/scene.hpp"
#include "sim/solvers/views.hpp"

#include <cstdint>

namespace spindrift {

/// The last step. Outputs at any moment within it are interpolated, so they never change a step's length.
struct StepSpan {
    std::int64_t steps = 0; ///< since time 0
    double start = 0;       ///< seconds
    double end = 0;
};

struct Statistics {
    double maxSpeed = 0;      ///< m/s
    double kineticEnergy = 0; ///< J
    double volume = 0;        ///< m^3
    std::int64_t particles = 0;
    std::int64_t emitted = 0;
    std::int64_t removed = 0;
    std::int64_t refused = 0;                   ///< not emitted, for lack of room
    int pressureIterations = 0;                 ///< in the last step; at time 0, from nothing to a residual of 1e-6
    std::optional<std::int64_t> ownParticles{}; ///< of this rank, where ranks share them out
};

struct ParticleState {
    int id = 0;
    glm::dvec3 position{};
    glm::dvec3 velocity{};
    double mass = 0;
    double density = 0;
    double pressure = 0;
};

struct CellState {
    glm::dvec3 center{};
    glm::dvec3 velocity{};
    double pressure = 0;
    double smoke = 0;
    double temperature = 0;
    glm::dvec3 meanVelocity{}; ///< over time, where the scene asks for that
    double meanPressure = 0;
};

struct Probe {
    glm::dvec3 at{};
    Quantity quantity = Quantity::Pressure;
    bool averaged = false;
};

struct Sample {
    double liquidShare = 0; ///< 1 within the liquid, 0.5 at its surface
    glm::dvec3 value{};     ///< the velocity, or a number in x
};

struct SolidState {
    Pose pose;           ///< in the scene's coordinates
    glm::dvec3 center{}; ///< of mass
    glm::dvec3 force{};  ///< of the fluid
    glm::dvec3 moment{}; ///< about the centre
};

/// A finger that is drawn through a fluid.
struct Stirring {
    glm::dvec3 at{};
    glm::dvec3 velocity{};
    glm::dvec3 along{}; ///< If it is a unit vector, the finger is a whole line.
};

/// A copy in memory of all of a simulation's state, by name.
using Snapshot = std::map<std::string, std::vector<std::byte>>;

/// A state in the pieces that the ranks of a run left, to be read a part at a time. It throws InputError.
class StoredState {
public:
    virtual ~StoredState() = default;

    [[nodiscard]] virtual int pieceCount() const = 0;
    [[nodiscard]] virtual std::vector<std::string> namesIn(int piece) const = 0;
    [[nodiscard]] virtual std::size_t bytesOf(int piece, const std::string& name) const = 0;
    virtual void read(int piece, const std::string& name, std::size_t start, std::span<std::byte> target) const = 0;

    [[nodiscard]] std::vector<std::byte> whole(int piece, const std::string& name) const;
    [[nodiscard]] Snapshot whole(int piece) const;
};

struct NamedBuffer {
    const char* name;
    RawBuffer* buffer;
    const Layers* layers = nullptr; ///< if it holds a slab of a grid
    bool isOwn = false;             ///< It differs among the ranks in some other way.
};

/// Throws InputError unless a stored buffer has the size that is expected of it.
void requireFit(const std::string& name, std::size_t bytes, std::size_t expected);

/// What `check` prints.
struct SolverPlan {
    std::int64_t particles = 0;
    std::int64_t cells = 0;      ///< of a field; a neighbour search has none
    std::size_t deviceBytes = 0; ///< on this rank
    double longestStep = 0;      ///< seconds
    std::string settings;        ///< what the solver chose, in a line
    std::optional<Layers> layers{};
};

/// In each output, `blend` is 0 at the last step's start and 1 at its end. Where there are several ranks, all make each
/// call. Views, particles and cells are then a rank's own, and the other outputs are of the whole.
class Solver {
public:
    static constexpr int mostStepsAtOnce = 1000;

    virtual ~Solver() = default;

    [[nodiscard]] virtual const SolverPlan& plan() const = 0;
    /// Allocates the state and sets it to time 0. Everything below needs it.
    virtual void start() = 0;
    /// Takes the steps without waiting for the host in between: at most `mostStepsAtOnce`, and then lastStep() is due.
    virtual void advance(int steps) = 0;
    /// Waits for the device. Throws BlowUp.
    virtual StepSpan lastStep() = 0;
    /// Everything that the future and the outputs depend on.
    virtual std::vector<NamedBuffer> state() = 0;
    /// Gives storage that grows the size that it had in a snapshot.
    virtual void resizeFor(const Snapshot& /*snapshot*/) {}
    /// After the state was overwritten.
    virtual void resume() {}
    /// Takes its share of a state that another number of ranks left. This serves where all is layers or is the same on
    /// every rank.
    virtual void adopt(const StoredState& stored, Device& device);

    /// The grid solver feels it in each step until it is changed. The others feel it once, and no faster than they
    /// expect.
    virtual void stir(const std::optional<Stirring>& /*stirring*/) {}

    /// A solver that keeps these four is never given a gauge, or a solid that moves.
    virtual void placeProbes(const std::vector<Probe>& /*probes*/) {}
    virtual std::vector<Sample> sampleProbes(double /*blend*/) { return {}; }
    /// `region` counts the scene's volume gauges.
    virtual double volumeWithin(double /*blend*/, int /*region*/) { return 0; }
    /// Of each of the scene's solids that moves or has a gauge. The loads are the last step's, and only if `weighed`.
    virtual std::vector<SolidState> solids(double /*blend*/, bool /*weighed*/) { return {}; }
    virtual Statistics statistics(double blend) = 0;
    virtual SolverView view(double blend) = 0;
    /// At the last step's end, by id.
    virtual std::vector<ParticleState> particles() = 0;
    /// At the last step's end, with x running fastest.
    virtual std::vector<CellState> cells() { return {}; }
};

/// The scene's solver. It throws InputError for a scene that it cannot run or the device cannot hold, and has
/// allocated nothing on the device. The scene and the device must outlive it.
std::unique_ptr<Solver> makeSolver(const Scene& scene, Device& device, const Ranks& ranks = {});

} // namespace spindrift
