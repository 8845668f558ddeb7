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
};

/// From files under shaders/draw, whose endings name their stages.
GlProgram drawingProgram(const std::vector<std::string>& files);

/// To the background, or a darker share of it.
void clearPicture(float brightness = 1);

} // namespace spindrift
