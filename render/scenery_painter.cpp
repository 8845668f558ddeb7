#include "render/scenery_painter.hpp"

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

SceneryPainter::SceneryPainter(const Scene& scene)
    : scene_(scene), meshProgram_(drawingProgram({"mesh.vert", "mesh.frag"})),
      tank_(tankTriangles(scene), GL_TRIANGLES), edges_(edgeLines(scene), GL_LINES) {
    for (const Solid& solid : scene.solids) {
        solids_.emplace_back(solidTriangles(scene, solid), GL_TRIANGLES);
    }
}

void SceneryPainter::drawSolids(const std::vector<glm::mat4>& solidPoses, const Eye& eye) const {
    eye.showTo(meshProgram_);
    meshProgram_.set("gridPitch", 0.0F);
    meshProgram_.set("albedo", glm::vec3(0.75F, 0.33F, 0.1F));
    for (std::size_t solid = 0; solid < solids_.size(); ++solid) {
        meshProgram_.set("view", solidPoses.empty() ? eye.view : eye.view * solidPoses[solid]);
        solids_[solid].draw();
    }
    meshProgram_.set("view", eye.view);
}

void SceneryPainter::draw(const std::vector<glm::mat4>& solidPoses, const Eye& eye, bool withTank) const {
    glEnable(GL_POLYGON_OFFSET_FILL); // so that edges show on their faces
    glPolygonOffset(1, 1);
    drawSolids(solidPoses, eye);
    meshProgram_.set("albedo", glm::vec3(0.45F, 0.5F, 0.58F));
    edges_.draw();

    glEnable(GL_CULL_FACE);
    meshProgram_.set("gridOrigin", glm::vec3(-0.5 * scene_.domain.bounds.size()));
    meshProgram_.set("gridPitch", static_cast<float>(gridPitch(scene_)));
    meshProgram_.set("albedo", glm::vec3(0.05F, 0.057F, 0.072F));
    if (withTank) {
        tank_.draw();
    }
    glDisable(GL_CULL_FACE);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

} // namespace spindrift
