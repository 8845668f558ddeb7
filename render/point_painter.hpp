#pragma once

#include "render/auto_range.hpp"
#include "render/scenery_painter.hpp"

namespace spindrift {

/// Draws a scene's tank and solids, and its particles as spheres or glowing spots.
class PointPainter {
public:
    PointPainter(const Scene& scene, Interop& interop);

    void fill(const PointView& points);
    void draw(const PointView& points, Eye eye) const;
    [[nodiscard]] std::optional<Scale> scale() const { return speedScale(speeds_.top()); }

private:
    void drawGlow(const PointView& points, const Eye& eye) const;

    const Scene& scene_;
    AutoRange speeds_;
    DrawnBuffer<glm::fvec4> points_;
    GlVertexArray pointLayout_;
    GlProgram pointProgram_;
    SceneryPainter scenery_;
};

} // namespace spindrift
