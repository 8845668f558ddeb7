#pragma once

#include "render/auto_range.hpp"
#include "render/scenery_painter.hpp"
#include "sim/surface/liquid_surface.hpp"

namespace spindrift {

/// Draws the surface of a liquid, or that where a field has a level, smooth or as wires, and coloured by speed.
class MeshPainter {
public:
    MeshPainter(const Scene& scene, Interop& interop);

    void fill(const PointView& points);
    void fill(const FieldView& field);
    void draw(const PointView& points, Eye eye) const;
    void draw(const FieldView& field, const Eye& eye) const { drawAmong(field.solidPoses, eye); }
    [[nodiscard]] std::optional<Scale> scale() const { return speedScale(speeds_.top()); }

private:
    void fillFrom(const Mesher& mesher, double typicalSpeed);
    void drawAmong(const std::vector<glm::mat4>& solidPoses, const Eye& eye) const;

    const Scene& scene_;
    Device& device_;
    std::optional<LiquidSurface> liquid_;
    std::optional<Mesher> mesher_;
    Buffer<glm::fvec4> flows_;
    Buffer<float> values_, cellSpeeds_;
    AutoRange level_, speeds_;
    DrawnBuffer<glm::fvec4> positions_, normals_;
    DrawnBuffer<int> corners_;
    glm::ivec2 room_{1}; ///< for vertices and corners
    int cornerCount_ = 0;
    GlVertexArray layout_;
    GlProgram program_;
    SceneryPainter scenery_;
};

} // namespace spindrift
