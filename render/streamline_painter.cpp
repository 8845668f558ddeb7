#include "render/streamline_painter.hpp"

#include "kernels/draw/kernels.hpp"

namespace spindrift {
namespace {

constexpr int lineCount = 200;
constexpr int reach = 48; ///< points on each side of a seed
constexpr int pointsInLine = 2 * reach + 1;

/// Lines all over a room would hide its solids, so they start around those.
Bounds seededPart(const Scene& scene) {
    if (scene.domain.flat || scene.solids.empty()) {
        return scene.domain.bounds;
    }
    Bounds all = boundsOf(scene.solids[0].shape);
    for (const Solid& solid : scene.solids) {
        all = all.joinedTo(boundsOf(solid.shape));
    }
    return all.grown(0.1 * length(all.size())).clippedTo(scene.domain.bounds);
}

} // namespace

StreamlinePainter::StreamlinePainter(const Scene& scene, Interop& interop)
    : scene_(scene), device_(interop.device()), speeds_(device_, scene.colorSpeed), points_(interop),
      program_(drawingProgram({"sphere.vert", "line.geom", "line.frag"})), scenery_(scene) {}

void StreamlinePainter::fill(const FieldView& field) {
    if (flows_.size() == 0) {
        flows_ = device_.allocate<glm::fvec4>(field.cells.x * field.cells.y * field.cells.z);
    }
    field.writeFlow(flows_);
    kernels::draw::Streamlines<float> lines;
    lines.cells = field.cells;
    lines.pitch = field.pitch;
    lines.flows = flows_;
    const Bounds seeded = seededPart(scene_);
    lines.seedCenter = seeded.center() - scene_.domain.bounds.center();
    lines.seedSize = seeded.size();
    lines.reach = reach;
    lines.stride = static_cast<float>(length(scene_.domain.bounds.size()) / (scene_.domain.flat ? 8 : 2) / reach);
    lines.leastSpeed = static_cast<float>(2e-3 * field.typicalSpeed);
    points_.fill(lineCount * pointsInLine, [&](View<glm::fvec4> points) {
        lines.points = points;
        device_.launch(lines, points.size);
        speeds_.follow(points, field.typicalSpeed);
    });
}

void StreamlinePainter::draw(const FieldView& field, const Eye& eye) const {
    clearPicture();
    glEnable(GL_DEPTH_TEST);
    scenery_.draw(field.solidPoses, eye, !scene_.domain.flat);
    eye.showTo(program_);
    program_.set("topSpeed", static_cast<float>(speeds_.top()));
    program_.set("radius", static_cast<float>(1e-3 * length(scene_.domain.bounds.size())));
    glBindVertexArray(layout_.name());
    points_.bindAsAttribute(0);
    for (int line = 0; line < lineCount; ++line) {
        glDrawArrays(GL_LINE_STRIP, line * pointsInLine, pointsInLine);
    }
    glDisable(GL_DEPTH_TEST);
}

} // namespace spindrift
