#pragma once

#include <cmath>
#include <valarray>
#include <vector>

namespace spindrift {

/// Seeks the point where a residual vanishes, by Anderson's (1965) mixing of all that has been tried.
class Anderson {
public:
    using Vector = std::valarray<double>;

    /// The next point to try. Without a history it is the point plus its residual.
    Vector next(const Vector& point, const Vector& residual) {
        const Change now{point + residual, residual};
        if (last_.residual.size() > 0) {
            const Change raw{now.target - last_.target, now.residual - last_.residual};
            const Change fresh = withoutKnown(raw);
            const double size = std::sqrt((fresh.residual * fresh.residual).sum());
            // What is left of a change that the others nearly explain is noise.
            if (size > 0.01 * std::sqrt((raw.residual * raw.residual).sum())) {
                known_.push_back({fresh.target / size, fresh.residual / size});
            }
        }
        last_ = now;
        return withoutKnown(now).target;
    }

private:
    struct Change {
        Vector target, residual;
    };

    [[nodiscard]] Change withoutKnown(Change change) const {
        for (const Change& known : known_) {
            const double part = (change.residual * known.residual).sum();
            change.target -= part * known.target;
            change.residual -= part * known.residual;
        }
        return change;
    }

    Change last_;
    std::vector<Change> known_; ///< Their residuals are orthonormal.
};

} // namespace spindrift
