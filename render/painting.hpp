// What the painters share. A painter first has its view written by fill(), and then draws it into the bound target.
#pragma once

#include "render/drawn_storage.hpp"

namespace spindrift {

struct Eye {
    glm::mat4 view;
    glm::mat4 projection;
    glm::ivec2 pixels; ///< of the target
    Palette palette = Palette::Ocean;

    /// Leaves the program in use.
    void showTo(const GlProgram& program) const;

    /// That of a spot's radius; a smaller one would flicker.
    [[nodiscard]] float leastAngle() const {
        constexpr float leastPixels = 1.5F;
        return 2 * leastPixels / (projection[1].y * static_cast<float>(pixels.y));
    }

    /// For a kernel with draw/rays.glsl, and a picture of that size. The domain's centre is at `middle` among its
    /// cells.
    template <class Kernel>
    void aim(Kernel& kernel, glm::ivec2 size, glm::vec3 middle, glm::vec3 perMetre) const {
        const glm::mat4 pose = inverse(view);
        const glm::vec3 right = perMetre * glm::vec3(pose[0]) / projection[0].x;
        const glm::vec3 up = perMetre * glm::vec3(pose[1]) / projection[1].y;
        kernel.width = size.x;
        kernel.eye = middle + perMetre * glm::vec3(pose[3]);
        kernel.rayPerColumn = 2.0F * right / static_cast<float>(size.x);
        kernel.rayPerRow = 2.0F * up / static_cast<float>(size.y);
        kernel.firstRay = 0.5F * (kernel.rayPerColumn + kernel.rayPerRow) - right - up - perMetre * glm::vec3(pose[2]);
    }
};

/// The largest picture of a shape that fits in the middle of some room.
struct Fitted {
    Fitted(glm::dvec2 shape, glm::ivec2 room)
        : size(max(round(std::min(room.x / shape.x, room.y / shape.y) * shape), 1.0)), corner((room - size) / 2) {}

    glm::ivec2 size, corner;
};

/// What the colour map shows, from zero up.
struct Scale {
    std::string name; ///< with its unit
    double top = 0;
};

inline Scale speedScale(double top) {
    return {"Speed, m/s", top};
}

/// A picture to draw into, and then to read as textures.
struct Target {
    void resize(glm::ivec2 newSize, GLint colorFormat);
    /// With its viewport.
    void bind() const;

    GlFramebuffer framebuffer;
    GlTexture colors, depths;
    glm::ivec2 size{0};
};

/// For the 2D texture that is bound; its edges are not repeated.
void sampleBy(GLint filter);

/// With image.vert, which needs a vertex array that is empty.
void coverViewport(const GlVertexArray& noVertices);

/// From files under shaders/draw, whose endings name their stages.
GlProgram drawingProgram(const std::vector<std::string>& files);

/// To the background, or a darker share of it.
void clearPicture(float brightness = 1);

} // namespace spindrift
