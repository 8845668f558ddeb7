#pragma once

#include "sim/device/gl/objects.hpp"
#include "sim/io/image.hpp"

namespace spindrift {

/// Reads a framebuffer back in two parts, between which nothing waits for the card.
class PictureReader {
public:
    void start(GLuint framebuffer, glm::ivec2 size);
    [[nodiscard]] Image finish() const;

private:
    GlBuffer pixels_;
    glm::ivec2 size_{0};
};

} // namespace spindrift
