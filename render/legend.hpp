#pragma once

#include "render/painting.hpp"

struct ImFontAtlas;

namespace spindrift {

/// Draws a colour map with its name and ends, in a corner of a finished picture.
class Legend {
public:
    Legend();
    Legend(const Legend&) = delete;
    Legend& operator=(const Legend&) = delete;
    ~Legend();

    /// A picture that is too small for it is left alone.
    void draw(const Scale& scale, Palette palette, glm::ivec2 pictureSize);

private:
    /// `anchor` is 0 to start at a place, and 1 to end there.
    void write(const std::string& text, glm::ivec2 place, float anchor);

    std::unique_ptr<ImFontAtlas> font_;
    int lineHeight_ = 0;
    glm::ivec2 size_{0};
    std::vector<std::uint8_t> ink_;
    GlTexture texture_;
    GlVertexArray noVertices_;
    GlProgram program_;
};

} // namespace spindrift
