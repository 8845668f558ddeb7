#include "sim/solvers/body_table.hpp"

#include "kernels/bodies/kernels.hpp"
#include "sim/geometry/wall_table.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <utility>

namespace spindrift {
namespace {

using Layout = kernels::bodies::Advance<double>;

/// An upper bound for all of a solid's points.
double travelBetween(const Solid& solid, const Pose& first, const Pose& second) {
    return distance(first(solid.mass.center), second(solid.mass.center)) +
           solid.mass.radius * length(turnBetween(first, second));
}

} // namespace

double topDrivenSpeed(const Scene& scene) {
    constexpr double instant = 1e-3;
    constexpr double mostIntervals = 1e5;
    const int intervals = static_cast<int>(std::clamp(1000 * scene.horizon, 1000.0, mostIntervals));
    const double interval = scene.horizon / intervals;
    double speed = 0;
    for (const Solid& solid : scene.solids) {
        if (!solid.motion || interval == 0) {
            continue;
        }
        Motion motion(*solid.motion, {}, scene.domain.flat);
        Pose last = motion.at(0);
        for (int index = 1; index <= intervals; ++index) {
            const Pose pose = motion.at(std::min(index * interval, scene.horizon));
            const double travel = travelBetween(solid, std::exchange(last, pose), pose);
            if (!std::isfinite(travel)) {
                throw InputError(fmt::format("{}: the motion is not a number at t = {:.6g} s",
                                             solid.motion.value().where, index * interval));
            }
            if (scene.domain.flat && std::hypot(pose.rotation.x, pose.rotation.z) > 1e-12) {
                throw InputError(fmt::format("{}: a flat scene can turn only about y", solid.motion.value().where));
            }
            if (travel > 0.1 * solid.mass.radius + 1000 * interval) {
                throw InputError(fmt::format("{}: the motion jumps by {:.3g} m at t = {:.6g} s",
                                             solid.motion.value().where, travel, index * interval));
            }
            speed = std::max(speed, travel / interval);
        }
        // Over a long horizon, those poses are too far apart to show a quick motion.
        for (const double time : scene.horizon > instant * mostIntervals ? scatteredTimes(scene.horizon - instant)
                                                                         : std::vector<double>()) {
            speed = std::max(speed, travelBetween(solid, motion.at(time), motion.at(time + instant)) / instant);
        }
    }
    return speed;
}

double largestBodyRadius(const Scene& scene) {
    double radius = 0;
    for (const int solid : bodySolids(scene)) {
        radius = std::max(radius, scene.solids[solid].mass.radius);
    }
    return radius;
}

BodyTable::BodyTable(const Scene& scene, int faceCount, double longestStep, double speedLimit)
    : scene_(scene), interval_(longestStep), speedLimit_(speedLimit), solids_(bodySolids(scene)), ring_(longestStep),
      rows_(solids_.size() * Layout::tableRows) {
    for (int body = 0; body < count(); ++body) {
        const Solid& solid = scene.solids[solids_[body]];
        freeCount_ += solid.density ? 1 : 0;
        if (solid.motion) {
            motions_.emplace_back(*solid.motion, glm::dvec3(0), scene.domain.flat);
        }
        describe(body, faceCount + solids_[body]);
    }
    samples_.resize(motions_.size() * MotionRing::size * Layout::stateRows);
}

void BodyTable::describe(int body, int wall) {
    const Solid& solid = scene_.solids[solids_[body]];
    const std::size_t first = static_cast<std::size_t>(body) * Layout::tableRows;
    const double density = solid.density.value_or(0);
    glm::dmat3 inertia = density * solid.mass.inertia;
    rows_[first] = {density * solid.mass.volume, solid.mass.radius, wall,
                    (inertia[0].x + inertia[1].y + inertia[2].z) / 2};
    if (!solid.density) {
        return;
    }
    glm::dmat3 inverted(0);
    if (scene_.domain.flat) {
        inverted[1].y = 1 / inertia[1].y;
    } else {
        inverted = inverse(inertia);
    }
    for (int axis = 0; axis < 3; ++axis) {
        rows_[first + Layout::inertiaRow + axis] = {inertia[axis], 0};
        rows_[first + Layout::inverseInertiaRow + axis] = {inverted[axis], 0};
    }
    const std::vector<glm::dvec3> points = contactPointsOf(solid.shape, scene_.domain.flat);
    rows_[first + 1] = {rows_.size(), points.size(), 0, 0};
    for (const glm::dvec3 point : points) {
        rows_.emplace_back(point - solid.mass.center, 0);
    }
}

// The last step may reach past the end, where a formula need not hold, so the last interval before it is continued.
std::array<glm::dvec4, 4> BodyTable::drivenState(std::size_t driven, double time) {
    const Solid& solid = scene_.solids[solids_[freeCount_ + driven]];
    const double beyond = std::max(time - scene_.end, 0.0);
    time = std::min(time, scene_.end);
    const double from = std::max(std::min(time, scene_.end - interval_), 0.0);
    const Pose now = motions_[driven].at(time);
    const Pose before = from == time ? now : motions_[driven].at(from);
    const Pose after = motions_[driven].at(from + interval_);
    if (const double speed = travelBetween(solid, before, after) / interval_; !(speed < speedLimit_)) {
        throw BlowUp(fmt::format(
            "{}: the motion jumps at t = {:.6g} s: its speed is {:.3g} m/s, and the liquid can follow {:.3g}. "
            "Make it gradual, or raise sph.sound_speed",
            solid.motion.value().where, time, speed, speedLimit_));
    }
    const glm::dvec3 center = solid.mass.center;
    const glm::dvec3 velocity = (after(center) - before(center)) / interval_;
    const glm::dvec3 spin = before.rotation * turnBetween(before, after) / interval_;
    const glm::dquat rotation = beyond > 0 ? normalize(glm::dquat(1, beyond / 2 * spin)) * now.rotation : now.rotation;
    return {{{now(center) + beyond * velocity - scene_.domain.bounds.center(), 0},
             {rotation.x, rotation.y, rotation.z, rotation.w},
             {velocity, 0},
             {spin, 0}}};
}

std::vector<glm::dvec4> BodyTable::statesAt(double time) {
    std::vector<glm::dvec4> states;
    for (int body = 0; body < count(); ++body) {
        const Solid& solid = scene_.solids[solids_[body]];
        const std::array<glm::dvec4, 4> still{
            {{solid.mass.center - scene_.domain.bounds.center(), 0}, {0, 0, 0, 1}, {}, {}}};
        states.append_range(solid.motion ? drivenState(static_cast<std::size_t>(body - freeCount_), time) : still);
    }
    return states;
}

bool BodyTable::cover(double time, int steps) {
    if (motions_.empty()) {
        return false;
    }
    return ring_.cover(time, steps, [this](std::int64_t index) {
        for (std::size_t driven = 0; driven < motions_.size(); ++driven) {
            std::ranges::copy(drivenState(driven, static_cast<double>(index) * interval_),
                              &samples_[Layout::stateRows * (driven * MotionRing::size + index % MotionRing::size)]);
        }
    });
}

} // namespace spindrift
