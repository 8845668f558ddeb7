#include "render/picture_reader.hpp"

#include <cstring>

namespace spindrift {

void PictureReader::start(GLuint framebuffer, glm::ivec2 size) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pixels_.name());
    if (std::exchange(size_, size) != size) {
        glBufferData(GL_PIXEL_PACK_BUFFER, GLsizeiptr{3} * size.x * size.y, nullptr, GL_STREAM_READ);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glFlush();
}

Image PictureReader::finish() const {
    const std::size_t row = 3 * static_cast<std::size_t>(size_.x);
    Image image{size_, std::vector<std::uint8_t>(row * size_.y)};
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pixels_.name());
    const auto* bottomFirst = static_cast<const std::uint8_t*>(glMapBuffer(GL_PIXEL_PACK_BUFFER, GL_READ_ONLY));
    checkGl("reading the picture");
    for (int y = 0; y < size_.y; ++y) {
        std::memcpy(&image.pixels[row * y], bottomFirst + row * (size_.y - 1 - y), row);
    }
    glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return image;
}

} // namespace spindrift
