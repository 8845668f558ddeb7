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
    static constexpr double bytesPerCell = 2 * 4.0 * sizeof(real) / kernels::lbm::Tally<real>::tallyTurns;

    explicit LbmTally(const LbmContext<real>& context) : context_(context), device_(context.device) {}

    void start() {
        constexpr int mostFolded = 2048;
        constexpr int cellsPerGroup = Tally::tallyLanes * Tally::tallyTurns;
        const int count = ((context_.lattice.cellCount() - 1) / cellsPerGroup + 1) * Tally::tallyLanes;
        totals_ = device_.allocate<vec4>(count);
        peaks_ = device_.allocate<vec4>(count);
        foldedTotals_ = device_.allocate<vec4>(std::min(count, mostFolded));
        foldedPeaks_ = device_.allocate<vec4>(foldedTotals_.size());
    }

    LatticeTotals measure(Moment moment) {
        auto tally = context_.template kernel<kernels::lbm::Tally>(moment);
        tally.totals = totals_;
        tally.peaks = peaks_;
        device_.launch(tally, totals_.size());
        kernels::lbm::Fold<real> fold;
        fold.count = totals_.size();
        fold.stride = foldedTotals_.size();
        fold.totals = totals_;
        fold.peaks = peaks_;
        fold.foldedTotals = foldedTotals_;
        fold.foldedPeaks = foldedPeaks_;
        device_.launch(fold, fold.stride);
        const glm::dvec4 total = sumOf(device_.download(foldedTotals_));
        glm::dvec4 peak(0);
        for (const glm::dvec4 part : device_.download(foldedPeaks_)) {
            peak = max(peak, part);
        }
        return {total.y / std::max(total.x, 1.0), total.z, std::sqrt(peak.x), std::sqrt(peak.y), peak.z > 0};
    }

    /// One that the last measure() found.
    glm::ivec3 spoiltCell() {
        const std::vector<vec4> peaks = device_.download(peaks_);
        const auto spoilt = std::ranges::find_if(peaks, [](vec4 peak) { return peak.z > 0; });
        return context_.lattice.box.nodeAt(
            Tally::talliedCell(static_cast<int>(spoilt - peaks.begin()), static_cast<int>(spoilt->z) - 1));
    }

    static glm::dvec4 sumOf(const std::vector<glm::vec<4, real>>& terms) {
        return std::ranges::fold_left(terms, glm::dvec4(0), [](glm::dvec4 sum, glm::dvec4 term) { return sum + term; });
    }

private:
    using vec4 = glm::vec<4, real>;
    using Tally = kernels::lbm::Tally<real>;

    const LbmContext<real>& context_;
    Device& device_;
    Buffer<vec4> totals_, peaks_, foldedTotals_, foldedPeaks_;
};

} // namespace spindrift
