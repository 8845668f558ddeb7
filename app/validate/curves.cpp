#include "app/validate/curves.hpp"

#include <algorithm>

namespace spindrift {

double valueAt(const Curve& curve, double x) {
    const auto after = std::ranges::upper_bound(curve, x, {}, &glm::dvec2::x);
    if (after == curve.begin() || after == curve.end()) {
        return after == curve.end() ? curve.back().y : after->y;
    }
    const glm::dvec2 before = *(after - 1);
    return glm::mix(before.y, after->y, (x - before.x) / (after->x - before.x));
}

Curve pairedUp(const std::vector<double>& xs, const std::vector<double>& ys) {
    Curve curve;
    for (std::size_t index = 0; index < xs.size(); ++index) {
        curve.emplace_back(xs[index], ys.at(index));
    }
    std::ranges::stable_sort(curve, {}, &glm::dvec2::x);
    return curve;
}

Curve partBetween(const Curve& curve, double from, double to) {
    Curve part = curve;
    std::erase_if(part, [&](glm::dvec2 point) { return point.x < from || point.x > to; });
    return part;
}

Curve sampledLike(const Curve& curve, const std::function<double(double)>& function) {
    Curve sampled = curve;
    for (glm::dvec2& point : sampled) {
        point.y = function(point.x);
    }
    return sampled;
}

double meanOf(const Curve& curve) {
    return std::ranges::fold_left(curve, glm::dvec2(0), std::plus()).y / static_cast<double>(curve.size());
}

double farthestFrom(const Curve& curve, double value) {
    const auto gap = [&](glm::dvec2 point) { return std::isnan(point.y) ? HUGE_VAL : std::abs(point.y - value); };
    return curve.empty() ? std::nan("") : std::ranges::max(curve, {}, gap).y;
}

double firstReaching(const Curve& curve, double level) {
    const auto found = std::ranges::find_if(curve, [&](glm::dvec2 point) { return point.y >= level; });
    return found == curve.end() ? HUGE_VAL : found->x;
}

double rootMeanSquareGap(const Curve& first, const Curve& second) {
    Curve both;
    std::ranges::merge(first, second, std::back_inserter(both), {}, &glm::dvec2::x, &glm::dvec2::x);
    both = partBetween(both, std::max(first.front().x, second.front().x), std::min(first.back().x, second.back().x));
    const Curve gaps = sampledLike(both, [&](double x) { return valueAt(first, x) - valueAt(second, x); });
    double integral = 0;
    for (std::size_t index = 1; index < gaps.size(); ++index) {
        const double a = gaps[index - 1].y;
        const double b = gaps[index].y;
        integral += (a * a + a * b + b * b) / 3 * (gaps[index].x - gaps[index - 1].x);
    }
    return gaps.size() < 2 ? std::nan("") : std::sqrt(integral / (gaps.back().x - gaps.front().x));
}

} // namespace spindrift
