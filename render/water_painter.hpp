#pragma once

#include "render/scenery_painter.hpp"
#include "render/water_tracer.hpp"

namespace spindrift {

/// Draws a liquid as water under a sky, with its spray, its light on the floor, and the scene's solids.
class WaterPainter {
public:
    WaterPainter(const Scene& scene, Interop& interop);

    void fill(const PointView& points, Eye eye);
    void draw(const PointView& points, Eye eye) const;

private:
    void drawSolids(const PointView& points, const Eye& eye, const Eye& sun);
    void drawSpray(const PointView& points, const Eye& eye) const;
    void bindTextures() const;

    const Scene& scene_;
    Device& device_;
    std::optional<WaterTracer> tracer_;
    DrawnBuffer<glm::fvec4> sights_, spray_;
    DrawnTexture floorLight_;
    glm::ivec2 sightSize_{0};
    GlTexture sightTexture_;
    Target seen_, shadows_; ///< the solids alone
    GlVertexArray noVertices_, sprayLayout_;
    GlProgram waterProgram_, sprayProgram_;
    SceneryPainter scenery_;
};

} // namespace spindrift
