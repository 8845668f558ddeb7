// Driven motion of a rigid thing, from formulas or a table.
#pragma once

#include "sim/io/csv.hpp"
#include "sim/scene/formula.hpp"

#include <glm/gtc/quaternion.hpp>

#include <optional>

namespace spindrift {

/// A thing is turned about its pivot, by degrees about x, then y, then z, and is then shifted.
struct MotionSettings {
    VectorFormulas translate{"0", "0", "0"}; ///< in t
    VectorFormulas rotate{"0", "0", "0"};
    std::shared_ptr<const Columns> table; ///< instead: t, which rises, and any of x, y, z, rx, ry and rz
    glm::dvec3 pivot{0};
    std::string where; ///< file and line, for messages
};

struct Pose {
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 shift{0};

    /// Where a point of the unmoved thing is.
    [[nodiscard]] glm::dvec3 operator()(glm::dvec3 point) const { return rotation * point + shift; }
};

/// One thread at a time may ask it.
class Motion {
public:
    /// Points are measured from `origin`. In a flat scene nothing shifts along y.
    Motion(const MotionSettings& settings, glm::dvec3 origin, bool flat);

    /// A table is followed smoothly and without overshoot, and holds still beyond its ends. Where a formula fails, the
    /// pose is not a number.
    Pose at(double time);

private:
    [[nodiscard]] glm::dvec3 tabulated(const std::string& prefix, double time) const;

    std::shared_ptr<const Columns> table_;
    VectorFormula translate_;
    VectorFormula rotate_;
    glm::dvec3 pivot_;
    bool flat_;
};

/// Times up to a horizon, a hundredth of a second apart if that makes at most 100,000. They are spaced unevenly, so
/// that no period hides between them.
std::vector<double> scatteredTimes(double horizon);

/// The axis, in the thing's own frame, times the angle in radians.
glm::dvec3 turnBetween(const Pose& first, const Pose& second);

} // namespace spindrift
