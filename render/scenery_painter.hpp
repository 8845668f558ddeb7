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

/// Draws a scene's tank and solids.
class SceneryPainter {
public:
    explicit SceneryPainter(const Scene& scene);

    void draw(const std::vector<glm::mat4>& solidPoses, const Eye& eye, bool withTank = true) const;
    /// Without their edges, or the tank's.
    void drawSolids(const std::vector<glm::mat4>& solidPoses, const Eye& eye) const;

private:
    const Scene& scene_;
    GlProgram meshProgram_;
    StaticMesh tank_;
    std::deque<StaticMesh> solids_;
    StaticMesh edges_;
};

} // namespace spindrift
