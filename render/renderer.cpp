#include "render/renderer.hpp"

#include "sim/errors.hpp"

#include <fmt/format.h>

namespace spindrift {
Renderer::Renderer(const Scene& scene, Device& device, bool allowInterop, Notify notify)
    : scene_(scene), interop_(device, allowInterop, std::move(notify)) {}

void Renderer::Target::resize(glm::ivec2 newSize, GLenum colorFormat) {
    if (std::exchange(size, newSize) == newSize) {
        return;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    const auto attach = [&](const GlRenderbuffer& buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
        glRenderbufferStorage(GL_RENDERBUFFER, format, size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
    };
    attach(color, colorFormat, GL_COLOR_ATTACHMENT0);
    attach(depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    checkGl("making room for the picture");
}

void Renderer::resize(glm::ivec2 size) {
    constexpr int largestSmoothed = 4096;
    const int limit = glLimit(GL_MAX_RENDERBUFFER_SIZE);
    const int side = std::max(size.x, size.y);
    if (side > limit) {
        throw InputError(fmt::format("{} draws at most {} pixels a side, not {}", glRendererName(), limit, side));
    }
    picture_.resize(size, GL_RGBA8);
    const bool isSlow = scene_.style == Style::Water && interop_.device().info().relativeSpeed <= 1;
    const bool isSmoothed = !scene_.showsImage() && !isSlow;
    // Glowing points add up in steps too fine for 8 bits.
    canvas_.resize(isSmoothed && side <= std::min(largestSmoothed, limit / 2) ? 2 * size : size,
                   scene_.style == Style::Glow ? GL_RGBA16F : GL_RGBA8);
}

template <class Painter, class SomeView>
void Renderer::paint(std::optional<Painter>& painter, const SomeView& view, const Camera& camera) {
    if (!painter) {
        painter.emplace(scene_, interop_);
    }
    const Eye eye{camera.view(), camera.projection(static_cast<double>(canvas_.size.x) / canvas_.size.y), canvas_.size};
    // Before the target is bound, since a GL back end binds its own.
    if constexpr (requires { painter->fill(view, eye); }) {
        painter->fill(view, eye);
    } else {
        painter->fill(view);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, canvas_.framebuffer.name());
    glViewport(0, 0, canvas_.size.x, canvas_.size.y);
    painter->draw(view, eye);
    checkGl("drawing");
}

void Renderer::draw(const SolverView& view, const Camera& camera) {
    const auto* points = std::get_if<PointView>(&view);
    if (points != nullptr && scene_.style == Style::Water) {
        paint(waterPainter_, *points, camera);
    } else if (points != nullptr) {
        paint(pointPainter_, *points, camera);
    } else if (const auto* sheet = std::get_if<SheetView>(&view)) {
        paint(sheetPainter_, *sheet, camera);
    } else if (const auto* field = std::get_if<FieldView>(&view)) {
        paint(fieldPainter_, *field, camera);
    } else {
        paint(imagePainter_, std::get<ImageView>(view), camera);
    }
}

void Renderer::copyTo(GLuint framebuffer, bool flipped) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas_.framebuffer.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    const glm::ivec2 size = picture_.size;
    glBlitFramebuffer(0, 0, canvas_.size.x, canvas_.size.y, 0, flipped ? size.y : 0, size.x, flipped ? 0 : size.y,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

Image Renderer::image() const {
    copyTo(picture_.framebuffer.name(), true);
    const glm::ivec2 size = picture_.size;
    Image result{size,
                 std::vector<std::uint8_t>(3 * static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y))};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture_.framebuffer.name());
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, result.pixels.data());
    checkGl("reading the picture");
    return result;
}

void Renderer::showInWindow() const {
    copyTo(0, false);
}

} // namespace spindrift
