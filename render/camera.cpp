#include "render/camera.hpp"

#include "sim/geometry/hermite.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <utility>

namespace spindrift {
namespace {

constexpr int sidesToFrame = 36;

/// Catmull and Rom's, at rest before the first key and after the last.
glm::dvec3 splineThrough(const std::vector<CameraKey>& keys, glm::dvec3 CameraKey::* point, double time) {
    const auto next = std::ranges::upper_bound(keys, time, {}, &CameraKey::time);
    if (next == keys.begin() || next == keys.end()) {
        return (next == keys.begin() ? keys.front() : keys.back()).*point;
    }
    const auto last = next - 1;
    const double length = next->time - last->time;
    const auto slopeAt = [&](auto key) {
        const bool isEnd = key == keys.begin() || key + 1 == keys.end();
        return isEnd ? glm::dvec3(0) : length * (key[1].*point - key[-1].*point) / (key[1].time - key[-1].time);
    };
    return hermite((*last).*point, slopeAt(last), (*next).*point, slopeAt(next), (time - last->time) / length);
}

} // namespace

Camera::Camera(const Scene& scene, double aspect)
    : keys_(scene.camera.keys), turnRate_(glm::radians(scene.camera.orbit)),
      azimuth_(scene.domain.flat ? 0 : glm::radians(-24.0)), elevation_(scene.domain.flat ? 0 : glm::radians(22.0)),
      halfHeight_(std::tan(glm::radians(scene.camera.fieldOfView) / 2)),
      sceneRadius_(length(scene.domain.bounds.size()) / 2) {
    const glm::dvec3 center = scene.domain.bounds.center();
    target_ = scene.camera.target.value_or(center) - center;
    for (CameraKey& key : keys_) {
        key = {key.time, key.position - center, key.target - center};
    }
    const glm::dvec3 halfSize = scene.domain.bounds.size() / 2.0;
    if (scene.camera.position) {
        standAt(*scene.camera.position - center);
    } else if (turnRate_ == 0) {
        frame(halfSize, aspect, !scene.camera.target);
    } else {
        double farthest = 0;
        for (int side = 0; side < sidesToFrame; ++side) {
            azimuth_ += glm::two_pi<double>() / sidesToFrame;
            frame(halfSize, aspect, false);
            farthest = std::max(farthest, distance_);
        }
        distance_ = farthest;
    }
    follow(0);
}

void Camera::standAt(glm::dvec3 position) {
    const glm::dvec3 away = position - target_;
    distance_ = std::max(length(away), 1e-3 * sceneRadius_);
    azimuth_ = std::atan2(away.x, 0.0 - away.y);
    elevation_ = std::asin(away.z / distance_);
}

void Camera::follow(double time) {
    azimuth_ += turnRate_ * time - std::exchange(turned_, turnRate_ * time);
    if (!keys_.empty()) {
        target_ = splineThrough(keys_, &CameraKey::target, time);
        standAt(splineThrough(keys_, &CameraKey::position, time));
    }
}

void Camera::frame(glm::dvec3 halfSize, double aspect, bool recenter) {
    const glm::dvec2 limit = 0.9 * halfHeight_ * glm::dvec2(aspect, 1);
    // Perspective makes the near corners reach farther, so centring and fitting take turns.
    for (int round = 0; round < 8; ++round) {
        std::array<glm::dvec3, 8> corners{};
        distance_ = 0;
        for (int corner = 0; corner < 8; ++corner) {
            const glm::dvec3 side = 2.0 * glm::dvec3(corner & 1, (corner >> 1) & 1, corner >> 2) - 1.0;
            const glm::dvec3 seen = corners.at(corner) = (side * halfSize - target_) * axes();
            distance_ = std::max({distance_, seen.z + std::abs(seen.x) / limit.x, seen.z + std::abs(seen.y) / limit.y});
        }
        glm::dvec2 low(1e30);
        glm::dvec2 high(-1e30);
        for (const glm::dvec3& seen : corners) {
            low = min(low, glm::dvec2(seen) / (distance_ - seen.z));
            high = max(high, glm::dvec2(seen) / (distance_ - seen.z));
        }
        target_ += axes() * glm::dvec3((low + high) * (recenter ? 0.4 * distance_ : 0), 0);
    }
}

glm::dmat3 Camera::axes() const {
    const glm::dvec3 right(std::cos(azimuth_), std::sin(azimuth_), 0);
    const glm::dvec3 back(right.y * std::cos(elevation_), -right.x * std::cos(elevation_), std::sin(elevation_));
    return {right, cross(back, right), back};
}

void Camera::orbit(glm::dvec2 angles) {
    azimuth_ += angles.x;
    elevation_ = std::clamp(elevation_ + angles.y, -glm::half_pi<double>(), glm::half_pi<double>());
}

void Camera::pan(glm::dvec2 shift) {
    target_ += axes() * glm::dvec3(shift * (2 * halfHeight_ * distance_), 0);
}

void Camera::zoom(double factor) {
    distance_ = std::clamp(distance_ / factor, 1e-3 * sceneRadius_, 1e3 * sceneRadius_);
}

glm::dvec3 Camera::pointInPlane(glm::dvec2 place) const {
    const glm::dvec3 ray = pointAcross(place) - eye();
    return eye() - ray * (eye().y / ray.y);
}

glm::dvec3 Camera::pointAcross(glm::dvec2 place) const {
    return target_ + axes() * glm::dvec3(2 * halfHeight_ * distance_ * place, 0);
}

glm::mat4 Camera::view() const {
    return glm::lookAt(eye(), target_, axes()[1]);
}

glm::mat4 Camera::projection(double aspect) const {
    const double near = std::max(0.01 * distance_, distance_ - length(target_) - 3 * sceneRadius_);
    return glm::perspective(2 * std::atan(halfHeight_), aspect, near, distance_ + length(target_) + 3 * sceneRadius_);
}

} // namespace spindrift
