#include "render/point_painter.hpp"

namespace spindrift {
namespace {

/// The power of ten, or half of one, that rules the tank in a handful of squares.
double gridPitch(const Scene& scene) {
    const double wanted = length(scene.domain.bounds.size()) / 16;
    const double decade = std::pow(10.0, std::floor(std::log10(wanted)));
    return wanted < 3 * decade ? decade : 5 * decade;
}

} // namespace

StaticMesh::StaticMesh(const Vertices& mesh, GLenum primitive)
    : primitive(primitive), count(static_cast<GLsizei>(mesh.size())) {
    glBindVertexArray(layout.name());
    glBindBuffer(GL_ARRAY_BUFFER, vertices.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(mesh.size() * sizeof(MeshVertex)), mesh.data(),
                 GL_STATIC_DRAW);
    for (const GLuint attribute : {0U, 1U}) {
        glEnableVertexAttribArray(attribute);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer.
        const void* offset = reinterpret_cast<void*>(attribute * sizeof(glm::vec3));
        glVertexAttribPointer(attribute, 3, GL_FLOAT, GL_FALSE, sizeof(MeshVertex), offset);
    }
}

void StaticMesh::draw() const {
    glBindVertexArray(layout.name());
    glDrawArrays(primitive, 0, count);
}

PointPainter::PointPainter(const Scene& scene, Interop& interop)
    : scene_(scene), points_(interop),
      pointProgram_(
          drawingProgram({"sphere.vert", "sphere.geom", scene.style == Style::Glow ? "glow.frag" : "sphere.frag"})),
      meshProgram_(drawingProgram({"mesh.vert", "mesh.frag"})), tank_(tankTriangles(scene), GL_TRIANGLES),
      edges_(edgeLines(scene), GL_LINES) {
    for (const Solid& solid : scene.solids) {
        solids_.emplace_back(solidTriangles(scene, solid), GL_TRIANGLES);
    }
}

void PointPainter::fill(const PointView& points) {
    points_.fill(points.count, points.write);
}

void PointPainter::draw(const PointView& points, Eye eye) const {
    eye.view *= points.tankPose;
    clearPicture(scene_.style == Style::Glow ? 0.3F : 1.0F);
    glEnable(GL_DEPTH_TEST);
    drawScenery(points, eye);
    eye.showTo(pointProgram_);
    pointProgram_.set("topSpeed", static_cast<float>(scene_.colorSpeed.value_or(points.typicalSpeed)));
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
    constexpr float leastPixels = 1.5F; // in a radius; a smaller spot would flicker
    const double diagonal = length(scene_.domain.bounds.size());
    pointProgram_.set("radius", static_cast<float>(diagonal * std::min(0.2 / std::sqrt(points.count), 0.01)));
    pointProgram_.set("leastAngle", 2 * leastPixels / (eye.projection[1].y * static_cast<float>(eye.pixels.y)));
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR); // Light saturates gently, as on film.
    glDrawArrays(GL_POINTS, 0, points.count);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

void PointPainter::drawScenery(const PointView& points, const Eye& eye) const {
    eye.showTo(meshProgram_);
    meshProgram_.set("gridOrigin", glm::vec3(-0.5 * scene_.domain.bounds.size()));
    meshProgram_.set("gridPitch", 0.0F);
    meshProgram_.set("albedo", glm::vec3(0.45F, 0.5F, 0.58F));
    edges_.draw();

    glEnable(GL_POLYGON_OFFSET_FILL); // so that edges show on their faces
    glPolygonOffset(1, 1);
    meshProgram_.set("albedo", glm::vec3(0.75F, 0.33F, 0.1F));
    for (std::size_t solid = 0; solid < solids_.size(); ++solid) {
        meshProgram_.set("view", points.solidPoses.empty() ? eye.view : eye.view * points.solidPoses[solid]);
        solids_[solid].draw();
    }
    meshProgram_.set("view", eye.view);

    glEnable(GL_CULL_FACE);
    meshProgram_.set("gridPitch", static_cast<float>(gridPitch(scene_)));
    meshProgram_.set("albedo", glm::vec3(0.06F, 0.068F, 0.085F));
    tank_.draw();
    glDisable(GL_CULL_FACE);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

} // namespace spindrift
