// How ranks share the sph solver's particles. After each step a rank sends all that it has within reach of a
// neighbour's slab, whole. Whose a particle is follows from where it is, so those that cross a border need no more.
#pragma once

#include "sim/parallel/halo.hpp"
#include "sim/solvers/sph/storage.hpp"

namespace spindrift {

template <class real>
class SphExchange {
public:
    SphExchange(SphContext<real>& context, SphStorage<real>& storage, const Nozzles& nozzles);

    /// Makes room for the step. Returns the end of the slots that emitters may fill.
    int prepare();
    /// Before the sort: takes in what the neighbours sent.
    void admit();
    /// Has `advance` take the slots through the step a piece at a time, so that each one's halo travels while the
    /// device works on the next. Leaves the top speed of all ranks in the buffers' `total`.
    void finish(const std::function<void(Range)>& advance);
    /// For a state that was not left by finish(). Its borders are the context's, or else those of state().
    void begin(bool hasStoredBorders);

    NamedBuffer state();

private:
    using vec4 = glm::vec<4, real>;

    struct Piece {
        Halo halo;
        Range slots{};
        int runCount = 0; ///< at least enough for the slots
        Buffer<int> counts{}, sums{};
        Buffer<vec4> outbox{}, inbox{};
        Sides<int> received{};
    };

    [[nodiscard]] int receivedCount() const;
    void exchange(const std::function<void(Range)>& advance);
    void cutPieces();
    void mark(Piece& piece);
    void pack(Piece& piece);
    void send(Piece& piece);

    SphContext<real>& context_;
    SphBuffers<real>& buffers_;
    Device& device_;
    SphStorage<real>& storage_;
    int mostBirths_; ///< in a step
    Slabs next_;     ///< for the coming step
    Buffer<float> storedBorders_;
    std::vector<Piece> pieces_;
    int kept_ = 0;               ///< the rank's own particles, after the last step
    int used_ = 0;               ///< slots in the last step, with the copies
    std::vector<double> counts_; ///< each rank's kept_
};

extern template class SphExchange<float>;
extern template class SphExchange<double>;

} // namespace spindrift
