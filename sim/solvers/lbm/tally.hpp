// Sums up the lattice, for the statistics and for the solver's own watch on it.
#pragma once

#include "sim/solvers/lbm/context.hpp"

namespace spindrift {

/// In the lattice's units.
struct LatticeTotals {
    double meanDensity = 0; ///< of the fluid
    double squaredSpeeds = 0;
    double topSpeed = 0;
    double topSize = 0; ///< of any cell's moments
    bool isSpoilt = false;
};

template <class real>
class LbmTally {
public:
    /// Where the layers are large.
    static constexpr double bytesPerCell = 2 * 4.0 * sizeof(real) / kernels::lbm::Tally<real>::tallyTurns;

    explicit LbmTally(const LbmContext<real>& context)
        : context_(context), device_(context.device),
          termsPerLayer_(((context.lattice.layerArea() - 1) / (Tally::tallyLanes * Tally::tallyTurns) + 1) *
                         Tally::tallyLanes) {}

    [[nodiscard]] std::size_t deviceBytes() const {
        return 2 * sizeof(vec4) * context_.lattice.layers.owned().count * (termsPerLayer_ + foldsPerLayer);
    }

    void start() {
        const int layers = context_.lattice.layers.owned().count;
        totals_ = device_.allocate<vec4>(layers * termsPerLayer_);
        peaks_ = device_.allocate<vec4>(totals_.size());
        foldedTotals_ = device_.allocate<vec4>(layers * foldsPerLayer);
        foldedPeaks_ = device_.allocate<vec4>(foldedTotals_.size());
    }

    LatticeTotals measure(Moment moment) {
        auto tally = context_.template kernel<kernels::lbm::Tally>(moment);
        tally.termsPerLayer = termsPerLayer_;
        tally.totals = totals_;
        tally.peaks = peaks_;
        device_.launch(tally, totals_.size());
        kernels::lbm::Fold<real> fold;
        fold.termsPerLayer = termsPerLayer_;
        fold.stride = foldsPerLayer;
        fold.totals = totals_;
        fold.peaks = peaks_;
        fold.foldedTotals = foldedTotals_;
        fold.foldedPeaks = foldedPeaks_;
        device_.launch(fold, foldedTotals_.size());
        const glm::dvec4 total = sumOf(context_.ranks.join(device_.download(foldedTotals_)));
        glm::dvec4 peak(0);
        for (const glm::dvec4 part : context_.ranks.join(device_.download(foldedPeaks_))) {
            peak = max(peak, part);
        }
        return {total.y / std::max(total.x, 1.0), total.z, std::sqrt(peak.x), std::sqrt(peak.y), peak.z > 0};
    }

    /// One that the last measure() found.
    glm::ivec3 spoiltCell() {
        const Lattice& lattice = context_.lattice;
        const std::vector<vec4> peaks = device_.download(peaks_);
        std::vector<glm::ivec3> found;
        if (const auto spoilt = std::ranges::find_if(peaks, [](vec4 peak) { return peak.z > 0; });
            spoilt != peaks.end()) {
            const auto term = static_cast<int>(spoilt - peaks.begin());
            found.push_back(lattice.cellAt(lattice.ownCells().first + term / termsPerLayer_ * lattice.layerArea() +
                                           Tally::talliedCell(term % termsPerLayer_, static_cast<int>(spoilt->z) - 1)));
        }
        return context_.ranks.join(found).front();
    }

    static glm::dvec4 sumOf(const std::vector<glm::vec<4, real>>& terms) {
        return std::ranges::fold_left(terms, glm::dvec4(0), [](glm::dvec4 sum, glm::dvec4 term) { return sum + term; });
    }

private:
    using vec4 = glm::vec<4, real>;
    using Tally = kernels::lbm::Tally<real>;

    static constexpr int foldsPerLayer = 8;

    const LbmContext<real>& context_;
    Device& device_;
    int termsPerLayer_;
    Buffer<vec4> totals_, peaks_, foldedTotals_, foldedPeaks_;
};

} // namespace spindrift
