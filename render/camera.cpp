#include "render/camera.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace spindrift {

Camera::Camera(const Scene& scene, double aspect)
    : azimuth_(scene.domain.flat ? 0 : glm::radians(-24.0)), elevation_(scene.domain.flat ? 0 : glm::radians(22.0)),
      halfHeight_(std::tan(glm::radians(scene.camera.fieldOfView) / 2)),
      sceneRadius_(length(scene.domain.bounds.size()) / 2) {
    const glm::dvec3 center = scene.domain.bounds.center();
    target_ = scene.camera.target.value_or(center) - center;
    if (scene.camera.position) {
        const glm::dvec3 away = *scene.camera.position - center - target_;
        distance_ = length(away);
        azimuth_ = std::atan2(away.x, 0.0 - away.y);
        elevation_ = std::asin(away.z / distance_);
    } else {
        frame(scene.domain.bounds.size() / 2.0, aspect, !scene.camera.target);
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
    const glm::dvec3 eye = target_ + distance_ * axes()[2];
    const glm::dvec3 ray = axes() * glm::dvec3(2 * halfHeight_ * place, -1);
    return eye - ray * (eye.y / ray.y);
}

glm::mat4 Camera::view() const {
    return glm::lookAt(target_ + distance_ * axes()[2], target_, axes()[1]);
}

glm::mat4 Camera::projection(double aspect) const {
    const double near = std::max(0.01 * distance_, distance_ - length(target_) - 3 * sceneRadius_);
    return glm::perspective(2 * std::atan(halfHeight_), aspect, near, distance_ + length(target_) + 3 * sceneRadius_);
}

} // namespace spindrift
