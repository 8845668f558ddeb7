#pragma once

#include "render/painting.hpp"

namespace spindrift {

/// Draws an image as large as it fits. At its own size it is exact to the pixel.
class ImagePainter {
public:
    ImagePainter(const Scene& scene, Interop& interop);

    void fill(const ImageView& image) { texture_.fill(image); }
    void draw(const ImageView& image, const Eye& eye) const;

private:
    DrawnTexture texture_;
    GlVertexArray noVertices_;
    GlProgram program_;
    GlFramebuffer source_;
};

} // namespace spindrift
