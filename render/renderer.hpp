#pragma once

#include "render/camera.hpp"
#include "render/field_painter.hpp"
#include "render/image_painter.hpp"
#include "render/point_painter.hpp"
#include "render/sheet_painter.hpp"
#include "render/water_painter.hpp"
#include "sim/io/image.hpp"

namespace spindrift {

/// Draws a solver's view with GL 3.3, in the context that is current.
class Renderer {
public:
    Renderer(const Scene& scene, Device& device, bool allowInterop, Notify notify);

    /// Throws InputError for a picture that is larger than the driver allows.
    void resize(glm::ivec2 size);
    void draw(const SolverView& view, const Camera& camera);

    /// The last picture drawn.
    [[nodiscard]] Image image() const;
    void showInWindow() const;

    [[nodiscard]] bool usesInterop() const { return interop_.isInUse(); }

private:
    struct Target {
        GlFramebuffer framebuffer;
        GlRenderbuffer color;
        GlRenderbuffer depth;
        glm::ivec2 size{0};

        void resize(glm::ivec2 newSize, GLenum colorFormat);
    };

    template <class Painter, class SomeView>
    void paint(std::optional<Painter>& painter, const SomeView& view, const Camera& camera);
    void copyTo(GLuint framebuffer, bool flipped) const;

    const Scene& scene_;
    Interop interop_;
    std::optional<PointPainter> pointPainter_;
    std::optional<SheetPainter> sheetPainter_;
    std::optional<ImagePainter> imagePainter_;
    std::optional<FieldPainter> fieldPainter_;
    std::optional<WaterPainter> waterPainter_;
    Target canvas_;  ///< drawn at up to twice the size, which smooths edges
    Target picture_; ///< what image() reads
};

} // namespace spindrift
