#pragma once

#include "render/painting.hpp"
#include "render/scenery.hpp"

#include <deque>

namespace spindrift {

struct StaticMesh {
    StaticMesh(const Vertices& mesh, GLenum primitive);
    void draw() const;

    GlVertexArray layout;
    GlBuffer vertices;
    GLenum primitive;
    GLsizei count;
};

/// Draws a scene's tank and solids, and its particles as spheres or glowing spots.
class PointPainter {
public:
    PointPainter(const Scene& scene, Interop& interop);

    void fill(const PointView& points);
    void draw(const PointView& points, Eye eye) const;

private:
    void drawScenery(const PointView& points, const Eye& eye) const;
    void drawGlow(const PointView& points, const Eye& eye) const;

    const Scene& scene_;
    DrawnBuffer<glm::fvec4> points_;
    GlVertexArray pointLayout_;
    GlProgram pointProgram_;
    GlProgram meshProgram_;
    StaticMesh tank_;
    std::deque<StaticMesh> solids_;
    StaticMesh edges_;
};

} // namespace spindrift
