#pragma once

#include "render/auto_range.hpp"
#include "render/scenery_painter.hpp"

namespace spindrift {

/// Draws a field as a volume or a slice. The device marches the rays into a texture, which GL lays over the scenery.
class FieldPainter {
public:
    FieldPainter(const Scene& scene, Interop& interop);

    void fill(const FieldView& field, const Eye& eye);
    void draw(const FieldView& field, const Eye& eye) const;
    [[nodiscard]] std::optional<Scale> scale() const;

private:
    [[nodiscard]] bool isGrey() const {
        return scene_.style == Style::Volume && scene_.fieldLook.quantity == Quantity::Smoke;
    }

    const Scene& scene_;
    Device& device_;
    Buffer<float> values_;
    AutoRange range_;
    DrawnTexture texture_;
    GlVertexArray noVertices_;
    GlProgram program_;
    SceneryPainter scenery_;
};

} // namespace spindrift
