#pragma once

#include "render/camera.hpp"
#include "render/image.hpp"
#include "render/point_buffer.hpp"
#include "render/scenery.hpp"

namespace spindrift {

/// Draws a scene's tank, solids and particles with GL 3.3, in the context that is current.
class Renderer {
public:
    Renderer(const Scene& scene, Device& device, bool allowInterop, Notify notify);

    /// Throws InputError for a picture that is larger than the driver allows.
    void resize(glm::ivec2 size);
    void draw(const PointView& points, const Camera& camera);

    /// The last picture drawn.
    [[nodiscard]] Image image() const;
    void showInWindow() const;

    [[nodiscard]] bool usesInterop() const { return points_.usesInterop(); }

private:
    struct Target {
        GlFramebuffer framebuffer;
        GlRenderbuffer color;
        GlRenderbuffer depth;
        glm::ivec2 size{0};

        void resize(glm::ivec2 newSize);
    };

    struct StaticMesh {
        StaticMesh(const Mesh& mesh, GLenum primitive);
        void draw() const;

        GlVertexArray layout;
        GlBuffer vertices;
        GLenum primitive;
        GLsizei count;
    };

    void drawScenery(const glm::mat4& view, const glm::mat4& projection) const;
    void drawSpheres(const PointView& points, const glm::mat4& view, const glm::mat4& projection) const;
    void copyTo(GLuint framebuffer, bool flipped) const;

    const Scene& scene_;
    PointBuffer points_;
    GlVertexArray pointLayout_;
    GlProgram sphereProgram_;
    GlProgram meshProgram_;
    StaticMesh tank_;
    StaticMesh solids_;
    StaticMesh edges_;
    Target canvas_;  ///< drawn at up to twice the size, which smooths edges
    Target picture_; ///< what image() reads
};

} // namespace spindrift
