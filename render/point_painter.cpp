#include "render/point_painter.hpp"

namespace spindrift {

PointPainter::PointPainter(const Scene& scene, Interop& interop)
    : scene_(scene), speeds_(interop.device(), scene.colorSpeed), points_(interop),
      pointProgram_(
          drawingProgram({"sphere.vert", "sphere.geom", scene.style == Style::Glow ? "glow.frag" : "sphere.frag"})),
      scenery_(scene) {}

void PointPainter::fill(const PointView& points) {
    points_.fill(points.count, [&](View<glm::fvec4> vertices) {
        points.write(vertices);
        speeds_.follow(vertices, points.typicalSpeed);
    });
}

void PointPainter::draw(const PointView& points, Eye eye) const {
    eye.view *= points.tankPose;
    clearPicture(scene_.style == Style::Glow ? 0.25F : 1.0F);
    glEnable(GL_DEPTH_TEST);
    scenery_.draw(points.solidPoses, eye);
    eye.showTo(pointProgram_);
    pointProgram_.set("topSpeed", static_cast<float>(speeds_.top()));
    glBindVertexArray(pointLayout_.name());
    points_.bindAsAttribute(0);
    if (scene_.style == Style::Glow) {
        drawGlow(points, eye);
    } else {
        pointProgram_.set("radius", static_cast<float>(points.radius));
        glDrawArrays(GL_POINTS, 0, points.count);
    }
    glDisable(GL_DEPTH_TEST);
}

// All of the points together give as much light, however many they are.
void PointPainter::drawGlow(const PointView& points, const Eye& eye) const {
    const double diagonal = length(scene_.domain.bounds.size());
    pointProgram_.set("radius", static_cast<float>(diagonal * std::min(0.2 / std::sqrt(points.count), 0.01)));
    pointProgram_.set("leastAngle", eye.leastAngle());
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR); // Light saturates gently, as on film.
    glDrawArrays(GL_POINTS, 0, points.count);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

} // namespace spindrift
