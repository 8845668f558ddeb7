#pragma once

#include "render/camera.hpp"
#include "render/field_painter.hpp"
#include "render/image_painter.hpp"
#include "render/legend.hpp"
#include "render/mesh_painter.hpp"
#include "render/picture_reader.hpp"
#include "render/point_painter.hpp"
#include "render/sheet_painter.hpp"
#include "render/streamline_painter.hpp"
#include "render/water_painter.hpp"

namespace spindrift {

/// Draws a solver's view with GL 3.3, in the context that is current.
class Renderer {
public:
    Renderer(const Scene& scene, Device& device, bool allowInterop, Notify notify);

    /// Throws InputError for a picture that is larger than the driver allows.
    void resize(glm::ivec2 size);
    void draw(const SolverView& view, const Camera& camera);

    /// These give the last picture drawn.
    [[nodiscard]] Image image() const;
    void startReading(PictureReader& reader) const;
    /// As large as fits, in a part of the bound framebuffer.
    void showInWindow(glm::ivec2 corner, glm::ivec2 room) const;

    [[nodiscard]] bool usesInterop() const { return interop_.isInUse(); }
    /// What the last picture's colours mean, if anything.
    [[nodiscard]] const std::optional<Scale>& scale() const { return scale_; }

private:
    template <class Painter, class SomeView>
    void paint(const SomeView& view, const Camera& camera);
    void draw(const PointView& points, const Camera& camera);
    void draw(const FieldView& field, const Camera& camera);
    void develop();

    const Scene& scene_;
    Interop interop_;
    std::variant<std::monostate, PointPainter, SheetPainter, ImagePainter, FieldPainter, WaterPainter, MeshPainter,
                 StreamlinePainter>
        painter_;
    Target canvas_;  ///< in linear light, at up to twice the size, which smooths edges
    Target picture_; ///< as it is shown; an image is drawn straight into it
    std::optional<Scale> scale_;
    std::optional<Legend> legend_;
    GlProgram developer_;
    GlVertexArray noVertices_;
};

} // namespace spindrift
