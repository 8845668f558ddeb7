#pragma once

#include "sim/scene/scene.hpp"

namespace spindrift {

/// Orbits a target with z up. It works from the domain's centre, as the drawn vertices do.
class Camera {
public:
    /// As the scene's [camera] says; what that leaves open is chosen so that the domain fills a picture of this shape.
    Camera(const Scene& scene, double aspect);

    /// Goes where the scene's orbit or keys have it at a time.
    void follow(double time);

    /// Radians.
    void orbit(glm::dvec2 angles);
    /// In picture heights.
    void pan(glm::dvec2 shift);
    void zoom(double factor);

    /// Where the plane y = 0 is seen at a place in the picture, which is in heights right of and above its middle.
    [[nodiscard]] glm::dvec3 pointInPlane(glm::dvec2 place) const;

    /// The same in the plane through the target that faces the eye.
    [[nodiscard]] glm::dvec3 pointAcross(glm::dvec2 place) const;
    [[nodiscard]] glm::dvec3 eye() const { return target_ + distance_ * axes()[2]; }

    [[nodiscard]] glm::mat4 view() const;
    [[nodiscard]] glm::mat4 projection(double aspect) const;

private:
    /// Columns: right, up, and from the target to the eye.
    [[nodiscard]] glm::dmat3 axes() const;
    void frame(glm::dvec3 halfSize, double aspect, bool recenter);
    void standAt(glm::dvec3 position);

    std::vector<CameraKey> keys_;
    double turnRate_;   ///< radians a second
    double turned_ = 0; ///< by it
    glm::dvec3 target_{0};
    double azimuth_;   ///< zero looks along +y
    double elevation_; ///< zero is level
    double distance_ = 0;
    double halfHeight_; ///< of the picture, at distance 1
    double sceneRadius_;
};

} // namespace spindrift
