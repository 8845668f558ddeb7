#include "sim/geometry/motion.hpp"

#include "sim/geometry/hermite.hpp"

#include <algorithm>
#include <numbers>

namespace spindrift {
namespace {

/// A weighted harmonic mean of the slopes on either side, and level at a turning point (Fritsch and Butland 1984).
double slopeAt(const std::vector<double>& times, const std::vector<double>& values, std::size_t row) {
    const auto secant = [&](std::size_t from) {
        return (values[from + 1] - values[from]) / (times[from + 1] - times[from]);
    };
    if (row == 0 || row + 1 == times.size()) {
        return secant(row == 0 ? 0 : row - 1);
    }
    const double before = secant(row - 1);
    const double after = secant(row);
    const double weight = (1 + (times[row + 1] - times[row]) / (times[row + 1] - times[row - 1])) / 3;
    return before * after > 0 ? before * after / glm::mix(before, after, weight) : 0;
}

double cubicThrough(const std::vector<double>& times, const std::vector<double>& values, double time) {
    if (time <= times.front() || time >= times.back()) {
        return time <= times.front() ? values.front() : values.back();
    }
    const auto row = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin()) - 1;
    const double span = times[row + 1] - times[row];
    return hermite(values[row], span * slopeAt(times, values, row), values[row + 1],
                   span * slopeAt(times, values, row + 1), (time - times[row]) / span);
}

} // namespace

Motion::Motion(const MotionSettings& settings, glm::dvec3 origin, bool flat)
    : table_(settings.table), translate_(settings.translate, false), rotate_(settings.rotate, false),
      pivot_(settings.pivot - origin), flat_(flat) {}

glm::dvec3 Motion::tabulated(const std::string& prefix, double time) const {
    glm::dvec3 vector(0);
    for (int axis = 0; axis < 3; ++axis) {
        if (const auto column = table_->find(prefix + "xyz"[axis]); column != table_->end()) {
            vector[axis] = cubicThrough(table_->at("t"), column->second, time);
        }
    }
    return vector;
}

Pose Motion::at(double time) {
    const glm::dvec3 shift = table_ ? tabulated("", time) : translate_({}, time);
    const glm::dquat rotation(radians(table_ ? tabulated("r", time) : rotate_({}, time)));
    return {rotation, pivot_ - rotation * pivot_ + glm::dvec3(shift.x, flat_ ? 0 : shift.y, shift.z)};
}

std::vector<double> scatteredTimes(double horizon) {
    std::vector<double> times(static_cast<std::size_t>(std::clamp(100 * horizon, 1000.0, 1e5)));
    for (double index = 0; double& time : times) {
        time = horizon * (index + glm::fract(index * std::numbers::phi)) / static_cast<double>(times.size());
        ++index;
    }
    return times;
}

glm::dvec3 turnBetween(const Pose& first, const Pose& second) {
    const glm::dquat turn = conjugate(first.rotation) * second.rotation;
    const glm::dvec3 axis(turn.x, turn.y, turn.z);
    return length(axis) == 0 ? axis : 2 * std::atan(length(axis) / turn.w) * normalize(axis);
}

} // namespace spindrift
