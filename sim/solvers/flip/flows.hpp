// The flip solver's emitters, and the slots that grow for them.
#pragma once

#include "sim/solvers/flip/context.hpp"
#include "sim/solvers/nozzles.hpp"

namespace spindrift {

template <class real>
class FlipFlows {
public:
    /// Throws InputError.
    FlipFlows(FlipContext<real>& context, int seedCount);

    static double bytesPerSlot(const Device& device);
    [[nodiscard]] int firstSlots() const { return std::max(seedCount_, 1); }
    void start();
    /// What the slots hold is kept as far as it fits.
    void resize(int slots);

    /// Before the move of the step that the clock has just taken.
    void emit();
    /// After the sort.
    void openValves();
    /// After the kick.
    void steer();
    /// Fills in what was emitted, refused and removed.
    void account(Statistics& statistics) const;

    template <class Kernel>
    [[nodiscard]] Kernel withNozzles(Kernel kernel) const {
        kernel.emitterCount = static_cast<int>(context_.scene.emitters.size());
        kernel.nozzleShapes = nozzleShapes_;
        kernel.nozzleIndex = nozzleIndex_;
        kernel.valves = valves_;
        return kernel;
    }

private:
    [[nodiscard]] double intervalOf(int emitter) const;
    /// The intervals that have passed since it opened, which is negative before that.
    [[nodiscard]] double progressOf(int emitter, std::int64_t ticks) const;
    [[nodiscard]] int layersBy(int emitter, std::int64_t ticks) const;

    FlipContext<real>& context_;
    int seedCount_;
    double secondsPerTick_; ///< of the nozzles, whose ticks are finer than the solver's
    Nozzles nozzles_;
    std::int64_t mostSlots_;
    Buffer<glm::vec<4, real>> nozzleShapes_;
    Buffer<int> nozzleIndex_;
    Buffer<glm::ivec4> valves_;
};

extern template class FlipFlows<float>;
extern template class FlipFlows<double>;

} // namespace spindrift
