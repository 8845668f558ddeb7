#pragma once

#include "render/painting.hpp"

namespace spindrift {

/// Draws a sheet as points, a wireframe or a smooth surface, coloured by height.
class SheetPainter {
public:
    SheetPainter(const Scene& scene, Interop& interop);

    void fill(const SheetView& sheet);
    void draw(const SheetView& sheet, const Eye& eye) const;

private:
    void joinVertices(int side);

    const Scene& scene_;
    DrawnBuffer<glm::fvec4> positions_;
    DrawnBuffer<glm::fvec4> normals_;
    GlVertexArray layout_;
    GlBuffer indices_;
    GLsizei indexCount_ = 0;
    GlProgram program_;
};

} // namespace spindrift
