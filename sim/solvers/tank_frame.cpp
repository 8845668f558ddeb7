#include "sim/solvers/tank_frame.hpp"

#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace spindrift {
namespace {

std::string failureAt(const Scene& scene, double time) {
    return fmt::format("{}: the motion is not a number at t = {:.6g} s", scene.domain.motion.value().where, time);
}

} // namespace

std::optional<Motion> tankMotionOf(const Scene& scene) {
    if (!scene.domain.motion) {
        return std::nullopt;
    }
    return Motion(*scene.domain.motion, scene.domain.bounds.center(), scene.domain.flat);
}

// Over the time in which liquid crosses the tank, a steady acceleration acts as gravity does, and a jolt as a throw.
double flowSpeedInMovingTank(const Scene& scene, double stillSpeed) {
    Motion motion = tankMotionOf(scene).value();
    const glm::dvec3 size = scene.domain.bounds.size();
    const int intervals = static_cast<int>(std::clamp(4 * scene.horizon * stillSpeed / length(size), 97.0, 1e5));
    const double interval = scene.horizon / intervals;
    const auto poseAt = [&](double time) {
        const Pose pose = motion.at(time);
        if (!std::isfinite(length(pose(size)))) {
            throw InputError(failureAt(scene, time));
        }
        if (scene.domain.flat && std::hypot(pose.rotation.x, pose.rotation.z) > 1e-12) {
            throw InputError(fmt::format("{}: a flat scene can turn only about y", scene.domain.motion.value().where));
        }
        return pose;
    };
    double speed = stillSpeed;
    for (int index = 1; index < intervals; ++index) {
        const double time = index * interval;
        const double instant = 1e-3 * interval;
        const std::array<Pose, 5> poses{poseAt(time - interval), poseAt(time - interval + instant), poseAt(time),
                                        poseAt(time + instant), poseAt(std::min(time + interval, scene.horizon))};
        for (int corner = 0; corner < 8 && interval > 0; ++corner) {
            const glm::dvec3 point = size * (glm::dvec3(corner & 1, (corner >> 1) & 1, corner >> 2) - 0.5);
            const glm::dvec3 acceleration =
                (poses[0](point) - 2.0 * poses[2](point) + poses[4](point)) / (interval * interval);
            const glm::dvec3 felt = conjugate(poses[2].rotation) * (scene.fluid.gravity - acceleration);
            const double jolt =
                distance(poses[1](point) - poses[0](point), poses[3](point) - poses[2](point)) / instant;
            speed = std::max(speed, std::hypot(std::sqrt(2 * dot(abs(felt), size)), jolt));
        }
    }
    return speed;
}

TankFrame::TankFrame(const Scene& scene, double longestStep)
    : scene_(scene), interval_(longestStep), motion_(tankMotionOf(scene)), ring_(longestStep),
      samples_(moves() ? 3 * MotionRing::size : 0) {}

// Differences of the pose, so that a sudden stop is felt as the jolt that it is. The liquid starts with the tank's own
// velocity, and the last step may reach past the end, where a formula need not hold.
void TankFrame::sample(std::int64_t index) {
    const auto last = static_cast<std::int64_t>(scene_.end / interval_);
    const double time = static_cast<double>(std::max<std::int64_t>(std::min(index, last - 1), 1)) * interval_;
    Motion& motion = motion_.value();
    const Pose before = motion.at(time - interval_);
    const Pose now = motion.at(time);
    const Pose after = motion.at(time + interval_);
    const glm::dvec3 acceleration = (before.shift - 2.0 * now.shift + after.shift) / (interval_ * interval_);
    if (!std::isfinite(length(acceleration))) {
        throw BlowUp(failureAt(scene_, time));
    }
    const auto first = static_cast<std::size_t>(3 * (index % MotionRing::size));
    samples_[first] = {conjugate(now.rotation) * (scene_.fluid.gravity - acceleration), 0};
    samples_[first + 1] = {(turnBetween(before, now) + turnBetween(now, after)) / (2 * interval_), 0};
    samples_[first + 2] = {(turnBetween(now, after) - turnBetween(before, now)) / (interval_ * interval_), 0};
}

bool TankFrame::cover(double time, int steps) {
    return moves() && ring_.cover(time, steps, [this](std::int64_t index) { sample(index); });
}

} // namespace spindrift
