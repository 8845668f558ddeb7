#pragma once

#include <algorithm>
#include <cmath>
#include <ranges>
#include <valarray>
#include <vector>

namespace spindrift {

/// Seeks the point where a residual vanishes, by Anderson's (1965) mixing of what has been tried.
class Anderson {
public:
    using Vector = std::valarray<double>;

    /// The next point to try. Without a history it is the point plus its residual.
    Vector next(const Vector& point, const Vector& residual) {
        tried_.push_back({point + residual, residual});
        // A change that newer ones nearly explain is dropped: it is noise, or from before a contact began.
        std::vector<Trial> basis;
        for (const auto& [newer, older] : tried_ | std::views::reverse | std::views::pairwise) {
            const Trial change{newer.target - older.target, newer.residual - older.residual};
            const Trial fresh = without(basis, change);
            if (const double size = fresh.size(); size > 0.1 * change.size()) {
                basis.push_back({fresh.target / size, fresh.residual / size});
            }
        }
        return without(basis, tried_.back()).target;
    }

    /// The point that had the least residual.
    [[nodiscard]] Vector best() const {
        const Trial& trial = *std::ranges::min_element(tried_, {}, &Trial::size);
        return trial.target - trial.residual;
    }

private:
    struct Trial {
        Vector target, residual;

        [[nodiscard]] double size() const { return std::sqrt((residual * residual).sum()); }
    };

    /// The residuals of the basis are orthonormal.
    static Trial without(const std::vector<Trial>& basis, Trial trial) {
        for (const Trial& known : basis) {
            const double part = (trial.residual * known.residual).sum();
            trial.target -= part * known.target;
            trial.residual -= part * known.residual;
        }
        return trial;
    }

    std::vector<Trial> tried_;
};

} // namespace spindrift
