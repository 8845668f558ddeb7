#include "render/renderer.hpp"

#include "sim/embedded.hpp"
#include "sim/errors.hpp"

#include <fmt/format.h>

namespace spindrift {
namespace {

GlProgram::Stage stage(GLenum kind, const std::string& file) {
    return {kind, fmt::format("#version 330 core\n{}{}", embeddedFiles().at("shaders/draw/light.glsl"),
                              embeddedFiles().at("shaders/draw/" + file))};
}

/// The power of ten, or half of one, that rules the tank in a handful of squares.
double gridPitch(const Scene& scene) {
    const double wanted = length(scene.domain.bounds.size()) / 16;
    const double decade = std::pow(10.0, std::floor(std::log10(wanted)));
    return wanted < 3 * decade ? decade : 5 * decade;
}

} // namespace

Renderer::Renderer(const Scene& scene, Device& device, bool allowInterop, Notify notify)
    : scene_(scene), points_(device, allowInterop, std::move(notify)),
      sphereProgram_("sphere", {stage(GL_VERTEX_SHADER, "sphere.vert"), stage(GL_GEOMETRY_SHADER, "sphere.geom"),
                                stage(GL_FRAGMENT_SHADER, "sphere.frag")}),
      meshProgram_("mesh", {stage(GL_VERTEX_SHADER, "mesh.vert"), stage(GL_FRAGMENT_SHADER, "mesh.frag")}),
      tank_(tankTriangles(scene), GL_TRIANGLES), solids_(solidTriangles(scene), GL_TRIANGLES),
      edges_(edgeLines(scene), GL_LINES) {}

Renderer::StaticMesh::StaticMesh(const Mesh& mesh, GLenum primitive)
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

void Renderer::StaticMesh::draw() const {
    glBindVertexArray(layout.name());
    glDrawArrays(primitive, 0, count);
}

void Renderer::Target::resize(glm::ivec2 newSize) {
    if (std::exchange(size, newSize) == newSize) {
        return;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    const auto attach = [&](const GlRenderbuffer& buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
        glRenderbufferStorage(GL_RENDERBUFFER, format, size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
    };
    attach(color, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    checkGl("making room for the picture");
}

void Renderer::resize(glm::ivec2 size) {
    constexpr int largestSmoothed = 4096;
    const int limit = glLimit(GL_MAX_RENDERBUFFER_SIZE);
    const int side = std::max(size.x, size.y);
    if (side > limit) {
        throw InputError(fmt::format("{} draws at most {} pixels a side, not {}", glRendererName(), limit, side));
    }
    picture_.resize(size);
    canvas_.resize(side <= std::min(largestSmoothed, limit / 2) ? 2 * size : size);
}

void Renderer::draw(const PointView& points, const Camera& camera) {
    points_.fill(points);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas_.framebuffer.name());
    glViewport(0, 0, canvas_.size.x, canvas_.size.y);
    glClearColor(0.075F, 0.085F, 0.11F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    const glm::mat4 projection = camera.projection(static_cast<double>(canvas_.size.x) / canvas_.size.y);
    drawScenery(camera.view(), projection);
    drawSpheres(points, camera.view(), projection);
    glDisable(GL_DEPTH_TEST);
    checkGl("drawing");
}

void Renderer::drawScenery(const glm::mat4& view, const glm::mat4& projection) const {
    meshProgram_.use();
    meshProgram_.set("view", view);
    meshProgram_.set("projection", projection);
    meshProgram_.set("gridOrigin", glm::vec3(-0.5 * scene_.domain.bounds.size()));
    meshProgram_.set("gridPitch", 0.0F);
    meshProgram_.set("albedo", glm::vec3(0.45F, 0.5F, 0.58F));
    edges_.draw();

    glEnable(GL_POLYGON_OFFSET_FILL); // so that edges show on their faces
    glPolygonOffset(1, 1);
    meshProgram_.set("albedo", glm::vec3(0.75F, 0.33F, 0.1F));
    solids_.draw();

    glEnable(GL_CULL_FACE);
    meshProgram_.set("gridPitch", static_cast<float>(gridPitch(scene_)));
    meshProgram_.set("albedo", glm::vec3(0.06F, 0.068F, 0.085F));
    tank_.draw();
    glDisable(GL_CULL_FACE);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void Renderer::drawSpheres(const PointView& points, const glm::mat4& view, const glm::mat4& projection) const {
    sphereProgram_.use();
    sphereProgram_.set("view", view);
    sphereProgram_.set("projection", projection);
    sphereProgram_.set("radius", static_cast<float>(points.radius));
    sphereProgram_.set("topSpeed", static_cast<float>(scene_.colorSpeed.value_or(points.typicalSpeed)));
    glBindVertexArray(pointLayout_.name());
    glBindBuffer(GL_ARRAY_BUFFER, points_.name());
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    glDrawArrays(GL_POINTS, 0, points.count);
}

void Renderer::copyTo(GLuint framebuffer, bool flipped) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas_.framebuffer.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    const glm::ivec2 size = picture_.size;
    glBlitFramebuffer(0, 0, canvas_.size.x, canvas_.size.y, 0, flipped ? size.y : 0, size.x, flipped ? 0 : size.y,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

Image Renderer::image() const {
    copyTo(picture_.framebuffer.name(), true);
    const glm::ivec2 size = picture_.size;
    Image result{size,
                 std::vector<std::uint8_t>(3 * static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y))};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture_.framebuffer.name());
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, result.pixels.data());
    checkGl("reading the picture");
    return result;
}

void Renderer::showInWindow() const {
    copyTo(0, false);
}

} // namespace spindrift
