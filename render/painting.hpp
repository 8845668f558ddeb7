// What the painters share. A painter first has its view written by fill(), and then draws it into the bound target.
#pragma once

#include "render/drawn_storage.hpp"

namespace spindrift {

struct Eye {
    glm::mat4 view;
    glm::mat4 projection;
    glm::ivec2 pixels; ///< of the target

    /// Leaves the program in use.
    void showTo(const GlProgram& program) const;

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

/// From files under shaders/draw, whose endings name their stages.
GlProgram drawingProgram(const std::vector<std::string>& files);

/// To the background, or a darker share of it.
void clearPicture(float brightness = 1);

} // namespace spindrift
