// The sph solver's slots. With emitters they grow, at fixed step numbers, so that batches never change a result.
#pragma once

#include "sim/solvers/nozzles.hpp"
#include "sim/solvers/sph/context.hpp"

namespace spindrift {

template <class real>
class SphStorage {
public:
    /// Adds the room that the first steps need to the context's slots. `seedCount` is of all ranks. Throws InputError.
    SphStorage(SphContext<real>& context, const Nozzles& nozzles, int seedCount);

    static double bytesPerSlot(const Device& device);
    [[nodiscard]] std::size_t deviceBytes() const;
    /// On all ranks together.
    [[nodiscard]] int mostParticles() const { return mostParticles_; }
    void allocate();

    /// These two return whether the buffers were replaced.
    bool growBefore(std::int64_t step);
    bool resizeFor(const Snapshot& snapshot);
    [[nodiscard]] std::int64_t stepsWithoutGrowth(std::int64_t step) const;

    /// Among several ranks, where it may be due in any step.
    void makeRoomFor(int particles);
    /// Replaces the particles with others, whose buffers may lack the vacant slots.
    void refill(Snapshot particles);

private:
    [[nodiscard]] int slotsFor(int particles, int atLeast) const;
    void setSlots(int slots);
    [[nodiscard]] Snapshot save();
    void load(Snapshot saved, int slots);

    SphContext<real>& context_;
    double birthsPerRound_;
    int mostParticles_;
};

extern template class SphStorage<float>;
extern template class SphStorage<double>;

} // namespace spindrift
