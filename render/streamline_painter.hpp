#pragma once

#include "render/auto_range.hpp"
#include "render/scenery_painter.hpp"

namespace spindrift {

/// Draws lines that follow a flow as it is now, coloured by speed.
class StreamlinePainter {
public:
    StreamlinePainter(const Scene& scene, Interop& interop);

    void fill(const FieldView& field);
    void draw(const FieldView& field, const Eye& eye) const;
    [[nodiscard]] std::optional<Scale> scale() const { return speedScale(speeds_.top()); }

private:
    const Scene& scene_;
    Device& device_;
    Buffer<glm::fvec4> flows_;
    AutoRange speeds_;
    DrawnBuffer<glm::fvec4> points_;
    GlVertexArray layout_;
    GlProgram program_;
    SceneryPainter scenery_;
};

} // namespace spindrift
