#pragma once

#include "sim/scene/scene.hpp"

namespace spindrift {

/// Orbits a target with z up. It works from the domain's centre, as the drawn vertices do.
class Camera {
public:
    /// As the scene's [camera] says; what that leaves open is chosen so that the domain fills a picture of this shape.
    Camera(const Scene& scene, double aspect);

    /// Radians.
    void orbit(glm::dvec2 angles);
    /// In picture heights.
    void pan(glm::dvec2 shift);
    void zoom(double factor);

    /// Where the plane y = 0 is seen at a place in the picture, which is in heights right of and above its middle.
    [[nodiscard]] glm::dvec3 pointInPlane(glm::dvec2 place) const;

    [[nodiscard]] glm::mat4 view() const;
    [[nodiscard]] glm::mat4 projection(double aspect) const;

private:
    /// Columns: right, up, and from the target to the eye.
    [[nodiscard]] glm::dmat3 axes() const;
    void frame(glm::dvec3 halfSize, double aspect, bool recenter);

    glm::dvec3 target_{0};
    double azimuth_;   ///< zero looks along +y
    double elevation_; ///< zero is level
    double distance_ = 0;
    double halfHeight_; ///< of the picture, at distance 1
    double sceneRadius_;
};

} // namespace spindrift
