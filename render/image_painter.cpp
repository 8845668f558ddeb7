#include "render/image_painter.hpp"

namespace spindrift {

ImagePainter::ImagePainter(const Scene& scene, Interop& interop)
    : texture_(interop, scene.procedural.throughPixelBuffer), program_(drawingProgram({"image.vert", "image.frag"})) {}

void ImagePainter::draw(const ImageView& image, const Eye& eye) const {
    const auto [size, corner] = Fitted(image.size, eye.pixels);
    if (size != eye.pixels) {
        clearPicture();
    }
    if (size.x >= image.size.x && size.y >= image.size.y) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, source_.name());
        glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
        glBlitFramebuffer(0, 0, image.size.x, image.size.y, corner.x, corner.y, corner.x + size.x, corner.y + size.y,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
        return;
    }
    // A blit would skip pixels, and with them thin lines.
    glViewport(corner.x, corner.y, size.x, size.y);
    program_.use();
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    coverViewport(noVertices_);
}

} // namespace spindrift
