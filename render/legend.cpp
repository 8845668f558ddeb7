#include "render/legend.hpp"

#include <fmt/format.h>
#include <imgui.h>

namespace spindrift {

Legend::Legend() : program_(drawingProgram({"image.vert", "legend.frag"})) {}

Legend::~Legend() = default;

void Legend::write(const std::string& text, glm::ivec2 place, float anchor) {
    unsigned char* atlas = nullptr;
    glm::ivec2 atlasSize(0);
    font_->GetTexDataAsAlpha8(&atlas, &atlasSize.x, &atlasSize.y);
    const ImFont& font = *font_->Fonts[0];
    const float width = font.CalcTextSizeA(font.FontSize, FLT_MAX, 0, text.c_str()).x;
    glm::vec2 pen = glm::vec2(place) - glm::vec2(anchor * width, 0);
    for (const char letter : text) {
        const ImFontGlyph& glyph = *font.FindGlyph(static_cast<ImWchar>(letter));
        const glm::ivec2 from = round(glm::vec2(glyph.U0, glyph.V0) * glm::vec2(atlasSize));
        const glm::ivec2 box = round(glm::vec2(glyph.X1 - glyph.X0, glyph.Y1 - glyph.Y0));
        for (int pixel = 0; pixel < box.x * box.y; ++pixel) {
            const glm::ivec2 within(pixel % box.x, pixel / box.x);
            const glm::ivec2 to =
                clamp(glm::ivec2(pen + glm::vec2(glyph.X0, glyph.Y0)) + within, glm::ivec2(0), size_ - 1);
            ink_[to.x + size_.x * to.y] |= atlas[from.x + within.x + atlasSize.x * (from.y + within.y)];
        }
        pen.x += glyph.AdvanceX;
    }
}

void Legend::draw(const Scale& scale, Palette palette, glm::ivec2 pictureSize) {
    constexpr int fontHeight = 13; // The font is sharp at its multiples.
    const int line = fontHeight * std::max((pictureSize.y + 180) / 540, 1);
    size_ = glm::ivec2(12, 3) * line;
    if (any(lessThan(pictureSize, glm::ivec2(2, 6) * size_))) {
        return;
    }
    if (std::exchange(lineHeight_, line) != line) {
        ImFontConfig config;
        config.SizePixels = static_cast<float>(line);
        config.OversampleH = 1;
        config.PixelSnapH = true;
        font_ = std::make_unique<ImFontAtlas>();
        font_->AddFontDefault(&config);
    }
    ink_.assign(static_cast<std::size_t>(size_.x) * size_.y, 0);
    write(scale.name, {0, 0}, 0);
    write("0", {0, 2 * line}, 0);
    write(fmt::format("{:.3g}", scale.top), {size_.x, 2 * line}, 1);

    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, size_.x, size_.y, 0, GL_RED, GL_UNSIGNED_BYTE, ink_.data());
    sampleBy(GL_NEAREST);
    program_.use();
    program_.set("palette", static_cast<float>(palette));
    glViewport(pictureSize.x - size_.x - line, line / 2, size_.x, size_.y);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    coverViewport(noVertices_);
    glDisable(GL_BLEND);
}

} // namespace spindrift
